package vox

import (
	"slices"
	"strings"
	"testing"

	"karst/scene"
	"karst/world"
)

func TestAnArrayGoesOutAsLinkedCopiesWhereTheyAreSquare(t *testing.T) {
	for _, c := range []struct {
		count, facing string
		copies        int
		baked         bool
	}{{"4", "0", 4, false}, {"8", "0", 4, true}, {"4", "30", 0, true}} {
		ring := called("ring", scene.Array.New([3]float64{1, 2, 1}))
		ring.Prefab, ring.Points, ring.Pose.Turn[2] = crate(5, 3), []world.TunnelPoint{{}, {At: [3]float64{14, 0, 0}}}, 90
		for key, text := range map[string]string{"path": "ring", "spread": "count", "count": c.count, "facing": c.facing} {
			must(0, ring.Set(key, text))
		}
		light := scene.Light.New([3]float64{0, 1, 9})
		light.Parent = ring.ID
		d := must(ground().Put(ring, light))
		file, p := exported(t, d, ExportOptions{})
		sameCells(t, looksOf(must(decodeBytes(t, file, Options{})).World, world.Pos{}), looksOf(d.World, world.Pos{}))
		losses, back := strings.Join(p.Losses, "\n"), opened(t, file, 0)
		if strings.Contains(losses, "plain voxels") != c.baked || strings.Contains(losses, "linked copies") != (c.copies > 0) || strings.Contains(losses, "just as") {
			t.Errorf("%+v loses %s", c, losses)
		}
		copies := slices.Collect(back.Objects.OfKind(scene.Prefab))
		if len(copies) != c.copies || c.copies > 0 && len(back.Lamps()) != len(d.Lamps()) {
			t.Fatalf("%+v came back with %d copies and %d lights", c, len(copies), len(back.Lamps()))
		}
		for _, o := range copies {
			if o.Prefab != copies[0].Prefab || back.Objects.Get(o.Parent).Name != "ring" {
				t.Errorf("%s is not linked, or not in the group", o.Name)
			}
		}
	}
}
