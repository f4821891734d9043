package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/editor/internal/rig"
	"karst/vox/minecraft"
)

func TestChoosingBlocksInTheDialog(t *testing.T) {
	r := open(t, rig.Slab())
	path, table := filepath.Join(r.Dir, "slab.schem"), filepath.Join(r.Dir, "blocks.toml")
	r.exportTo(path)
	id := r.e.Plan.Blocks[0].ID
	r.Play("click %s", r.Control("block", 0.5))
	r.Picture("export-block-picker")
	r.Play("type Red Wool\nkey Enter")
	r.Settle()
	if got := r.Doc.World().Materials[id].Block; got != "minecraft:red_wool" || r.e.Plan.Blocks[0].Block != got {
		t.Fatalf("the material's block is %q", got)
	}
	r.Host.Paths = []string{table, table}
	r.Play("click %s", r.Control("Save the table…", 0.5))
	r.Settle()
	rig.Must(0, os.WriteFile(table, []byte(strings.Replace(string(rig.Must(os.ReadFile(table))), "red_wool", "calcite", 1)), 0o600))
	r.Play("click %s", r.Control("Apply a table…", 0.5))
	r.Settle()
	r.Picture("export-blocks")
	r.Answer("Export")
	if got := rig.Must(minecraft.Open(t.Context(), path, minecraft.Options{})).World.Materials[1].Block; got != "minecraft:calcite" {
		t.Errorf("the file is of %s", got)
	}
}
