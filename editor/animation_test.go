package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"karst/editor/internal/rig"
	"karst/world"
)

func TestABrushAndTheHandlesChangeOnlyTheFrameThatShows(t *testing.T) {
	r := startRig(t, rig.Options{})
	path := filepath.Join(r.Dir, "blocks.vox")
	rig.Must(0, os.WriteFile(path, sixBlocks(), 0o600))
	r.open(path)
	r.Stage.LookFrom(world.Camera{Eye: [3]float64{0, -60, 80}, Target: [3]float64{0, 10, 0}, FOV: 50})
	own, other := r.Voxel(0, 0, 4), r.Voxel(24, 24, 4)
	r.Play("key V\nclick %s\nkey Alt+K\nkey Alt+N", r.At(0, 0, 8))
	chosen := r.Selection.Objects()
	r.OneStep("Flood paint", "key 0\nclick %s Alt+left\nclick %s", r.At(24, 24, 8), r.At(0, 0, 8))
	r.Play("key Alt+.")
	r.Play("key V")
	r.Selection.Choose(chosen...)
	r.Play("key Shift+Down")
	r.Reopen()
	for frame, want := range []world.MaterialID{own, other, other} {
		r.Play("click %s", r.Control("Ruler", (float32(frame)+0.5)/24))
		p, _ := r.Doc.Current().Objects.Lookup(chosen[0])
		box := p.Bounds()
		got := fmt.Sprint(r.Doc.View().At(box.Min), r.Doc.View().At(box.Max.Offset(-1)), r.Voxel(0, 0, 4) == world.Air)
		if own == other || got != fmt.Sprint(want, want, frame > 0) {
			t.Errorf("frame %d has %s in %v; want material %d, and the block gone after the first", frame, got, box, want)
		}
	}
}
