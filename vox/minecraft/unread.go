package minecraft

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/Tnze/go-mc/nbt"

	"karst/vox/internal/format"
	"karst/vox/minecraft/internal/tags"
)

const (
	viaWorldEdit = "Load it in WorldEdit, and save it again as a .schem"
	viaGame      = "Copy the part that you want with WorldEdit, Axiom or Litematica, and save that as a .schem or a .litematic"

	oldSchematic = "it is an MCEdit .schematic, with the numbered blocks of Minecraft 1.12 and before. " + viaWorldEdit
	structure    = "it is a structure block's .nbt. Place it in the game. " + viaGame
	savedWorld   = "it is a saved Minecraft world, or a part of one. " + viaGame
	bedrock      = "it is from Minecraft's Bedrock Edition, and Karst reads the .schem and the .litematic of the Java Edition"
)

var unreadExtensions = map[string]string{
	".mcstructure": bedrock, ".mcworld": bedrock, ".mctemplate": bedrock, ".mca": savedWorld, ".mcr": savedWorld,
	".bp": "it is an Axiom blueprint. Export it from Axiom as a .schem",
}

// Unread says what a file or a folder is if it is Minecraft's, not NBT, and of a kind that Karst does not read. Otherwise it is nil.
func Unread(path string) error {
	reason := unreadExtensions[strings.ToLower(filepath.Ext(path))]
	if _, err := os.Stat(filepath.Join(path, "level.dat")); err == nil {
		reason = savedWorld
	}
	if reason == "" {
		return nil
	}
	return &format.UnsupportedError{Reason: reason}
}

// IsNBT reports whether a file is compressed NBT, which [Open] reads or else names, whatever its extension.
func IsNBT(path string) bool {
	f, err := open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	return tags.Begins(f)
}

// present is a field of which only the presence matters.
type present bool

func (p *present) UnmarshalNBT(kind byte, r nbt.DecoderReader) error {
	*p = true
	return new(nbt.RawMessage).UnmarshalNBT(kind, r)
}

// signs are the keys by which a root tells its format. The library matches them in any case.
type signs struct {
	Regions, Version, Schematic, Materials, Size, Blocks, Data present
}

// unread returns the error of NBT that is neither a Sponge schematic nor a litematic.
func (s signs) unread() error {
	reason := "it is NBT, as Minecraft's files are, but neither a .schem nor a .litematic"
	switch {
	case bool(s.Size && s.Blocks):
		reason = structure
	case bool(s.Materials || s.Blocks && s.Data):
		reason = oldSchematic
	case bool(s.Data):
		reason = savedWorld
	}
	return &format.UnsupportedError{Reason: reason}
}
