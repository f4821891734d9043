package objects

import (
	"slices"

	"karst/scene"
	"karst/world"
)

// Owner returns the object that has the last word on a voxel: it sets or clears it, and no
// visible layer above does. Paint does not take it away.
func Owner(d *scene.Document, voxel world.Pos) (scene.Placed, bool) {
	key := world.ChunkAt(voxel, 0)
	lowest := slices.IndexFunc(d.World.Layers, func(l world.Layer) bool { return l.Holds != "" })
	if lowest < 0 {
		return scene.Placed{}, false
	}
	for _, l := range slices.Backward(d.World.Layers[lowest:]) {
		if l.Hidden || l.IsWater() {
			continue
		}
		patch := l.Sculpt.Patch(key)
		if l.Generator != nil && !l.Generator.Untouched(key) {
			patch = l.Generator.Generate(key)
		}
		if patch.Solid.At(voxel) == world.Air && patch.Carved.At(voxel) == world.Air {
			continue
		}
		if l.Holds == "" {
			break
		}
		for _, p := range slices.Backward(d.Near(l, world.Cube(voxel, 1))) {
			if p.Kind.Stamp.Touches(p, voxel) {
				return p, true
			}
		}
		break
	}
	return scene.Placed{}, false
}

// Pick returns the object that a click on a surface means: the one that owns
// the voxel, or else the one that dug out the air before it, as a tunnel does.
func Pick(d *scene.Document, hit world.Hit) (scene.Placed, bool) {
	if p, ok := Owner(d, hit.Cell); ok {
		return p, true
	}
	return Owner(d, hit.Cell.Add(hit.Normal))
}
