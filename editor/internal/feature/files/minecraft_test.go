package files

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"karst/editor/internal/rig"
	"karst/vox/minecraft"
	"karst/vox/minecraft/blocks"
	"karst/world"
)

func TestASchematicTakesItsColoursFromTheChosenPack(t *testing.T) {
	r := rigOnSlab(t)
	path, pack := filepath.Join(r.Dir, "slab.schem"), filepath.Join(r.Dir, "pack")
	stone := rig.Must(blocks.ParseTable([]byte(`"*" = "stone"`)))
	rig.Must(0, os.WriteFile(path, rig.Must(minecraft.Plan(t.Context(), r.Doc.Current(), r.Doc.Store, minecraft.ExportOptions{Table: stone})).Data, 0o600))
	var black bytes.Buffer
	rig.Must(0, png.Encode(&black, image.NewGray(image.Rect(0, 0, 16, 16))))
	rig.Must(0, os.MkdirAll(filepath.Join(pack, "assets/minecraft/textures/block"), 0o700))
	rig.Must(0, os.WriteFile(filepath.Join(pack, "assets/minecraft/textures/block/stone.png"), black.Bytes(), 0o600))

	r.Host.Paths = []string{pack, t.TempDir(), path}
	r.Do("file.minecraft")
	for range 2 {
		r.Play("click %s", r.Control("Add a folder", 0.5))
		r.Settle()
	}
	r.Picture("minecraft-files")
	r.Answer("Close")
	r.Play("key Ctrl+I")
	r.Settle()
	if !slices.ContainsFunc(r.Doc.World().Materials, func(m world.Material) bool { return m.Block == "minecraft:stone" && m.Colour == [3]uint8{} }) {
		t.Errorf("the materials are %+v", r.Doc.World().Materials)
	}
}
