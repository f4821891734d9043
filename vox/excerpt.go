package vox

import (
	"context"
	"slices"

	"karst/scene"
	"karst/world"
)

// PlanObjects plans a file of just some objects and all that is under them, whole and with nothing else of the world.
// The anchor, a place in the world, becomes the file's origin.
func PlanObjects(ctx context.Context, d *scene.Document, ids []scene.ID, anchor world.Pos) (*ExportPlan, error) {
	from, chosen, used := d.Objects.AtFrame(0), scene.Objects{}, map[world.LayerID]bool{}
	add := func(o scene.Object) {
		o.Isolated = false
		chosen, used[o.Layer] = chosen.With(o), true
	}
	for _, id := range ids {
		top := from.Get(id)
		if top == nil || slices.ContainsFunc(slices.Collect(from.Above(top)), func(up *scene.Object) bool { return slices.Contains(ids, up.ID) }) {
			continue
		}
		o := *top
		o.Repose(scene.PoseAt(world.Pos{}.Sub(anchor).Point()).Times(from.PoseOf(o.Parent)).Times)
		o.Parent = 0
		add(o)
		for below := range from.Below(id) {
			add(*below)
		}
	}
	var stack []world.Layer
	for _, l := range d.World.Layers {
		if used[l.ID] {
			stack = append(stack, world.Layer{ID: l.ID, Name: l.Name, Holds: l.Holds})
		}
	}
	excerpt, err := scene.New(world.New().WithMaterials(d.World.Materials).WithLayers(stack)).WithObjects(ctx, chosen, nil)
	if err != nil {
		return nil, err
	}
	return PlanDocument(ctx, excerpt, world.NewView(excerpt.World).Store, ExportOptions{KeepPositions: true})
}
