package app

import (
	"karst/exchange"
	"karst/vox/minecraft/blocks"
)

// blockFlags are for an export whose materials become Minecraft's blocks.
type blockFlags struct {
	Blocks     string `placeholder:"FILE" help:"A TOML table that says which block each material becomes. The rest are matched by colour and substance."`
	ShowBlocks bool   `help:"Print the table of the blocks that the export would take, to be changed and given to --blocks. Write no file."`
}

func (f blockFlags) table(format *exchange.Format) (*blocks.Table, error) {
	switch {
	case f != blockFlags{} && !format.HasBlocks():
		return nil, usagef("--blocks and --show-blocks are for .schem files")
	case f.Blocks == "":
		return nil, nil
	}
	return blocks.ReadTable(f.Blocks)
}
