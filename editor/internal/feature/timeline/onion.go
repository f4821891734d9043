package timeline

import (
	"context"
	"slices"

	"karst/render"
	"karst/scene"
	"karst/world"
)

// ghosts are the materials of the voxels at the mark before the playhead, and at the one after.
var ghosts = [2]world.Material{
	{Name: "before", Colour: [3]uint8{255, 150, 140}, Kind: world.Glass, Transparency: 0.5, IOR: 1, Roughness: 1},
	{Name: "after", Colour: [3]uint8{150, 200, 255}, Kind: world.Glass, Transparency: 0.5, IOR: 1, Roughness: 1},
}

// An onion is the skin that shows where the voxels were, and will be.
type onion struct {
	on      bool
	of      skinned
	skins   map[world.LayerID]world.Sculpt // by the layer that each lies under
	from    *world.World                   // the last that was given them, and
	skinned *world.World                   // what it became
}

// skinned says what the skins were made for.
type skinned struct {
	edition, frame, materials int
	around                    [2]int
}

func (e *timeline) prepareOnion() {
	if !e.onion.on {
		return
	}
	d := e.Doc.Current()
	want := skinned{edition: e.reel.edition, frame: e.frame(), materials: len(d.World.Materials)}
	if want.around[0], want.around[1] = e.around(); want == e.onion.of {
		return
	}
	var others [2]*scene.Document
	for i, frame := range want.around {
		if others[i] = e.reel.frames[frame].Document; others[i] == nil && frame != none {
			e.reel.stamp(frame, e.Host.Wake)
			return
		}
	}
	e.reel.start(e.Host.Wake, func(ctx context.Context) func() error {
		skins := skinsOf(ctx, d.World, others)
		return func() error {
			e.onion = onion{on: e.onion.on, of: want, skins: skins}
			return nil
		}
	})
}

// skinsOf returns the voxels of other frames, where they differ, in the two materials that would follow a world's own.
func skinsOf(ctx context.Context, w *world.World, others [2]*scene.Document) map[world.LayerID]world.Sculpt {
	skins := map[world.LayerID]world.Sculpt{}
	for i, other := range others {
		if other == nil {
			continue
		}
		ghost := func(world.MaterialID) world.MaterialID { return world.MaterialID(len(w.Materials) + i) }
		for _, l := range other.World.Layers {
			own := w.LayerIndex(l.ID)
			if own < 0 || l.Hidden {
				continue
			}
			var skin world.Sculpt
			for chunk := range l.Sculpt.ChangedSince(w.Layers[own].Sculpt) {
				if ctx.Err() != nil {
					return nil
				}
				solid := l.Sculpt.Patch(world.ChunkKey{Pos: chunk}).Solid
				skin = skin.With(chunk, world.Patch{Solid: solid.Remap(ghost)})
			}
			if !skin.Empty() {
				skins[l.ID] = skins[l.ID].Then(skin)
			}
		}
	}
	return skins
}

// onionSkin lays each skin just under its layer, so that the present voxels cover it.
func (e *timeline) onionSkin(s *render.Scene) {
	o := &e.onion
	if !o.on || e.playing || len(o.skins) == 0 || o.of.frame != e.Doc.Shown().Objects.Frame() || o.of.materials != len(s.World.Materials) {
		return
	}
	if o.from != s.World {
		table, _, _ := s.World.Materials.Append(ghosts[0])
		table, _, err := table.Append(ghosts[1])
		if err != nil {
			return
		}
		var stack []world.Layer
		for _, l := range s.World.Layers {
			if skin, has := o.skins[l.ID]; has {
				stack = append(stack, world.Layer{ID: ^l.ID, Sculpt: skin})
			}
			stack = append(stack, l)
		}
		o.from, o.skinned = s.World, s.World.WithMaterials(table).WithLayers(slices.Clip(stack))
	}
	s.World = o.skinned
}
