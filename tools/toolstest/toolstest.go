// Package toolstest puts prefabs and tunnels into the documents of tests, each in one call.
package toolstest

import (
	"context"

	"karst/scene"
	"karst/tools/objects"
	"karst/world"
)

// Place adds an object for each placement, and returns their ids. Their prefabs must use the world's material ids.
// With an error, or with nothing to do, it returns d.
func Place(d *scene.Document, placements ...world.Placement) (*scene.Document, []scene.ID, error) {
	fresh := make([]scene.Object, len(placements))
	for i, p := range placements {
		fresh[i] = scene.NewPrefab(p)
	}
	plan := objects.Add(d, fresh...)
	next, err := plan.Do(context.Background(), nil)
	if err != nil {
		return d, nil, err
	}
	return next, plan.Made, nil
}

// Carve adds a tunnel if the id is 0, and otherwise replaces that one, or removes it if t has no points. It returns the tunnel's id.
// With an error, or with nothing to do, it returns d.
func Carve(d *scene.Document, id scene.ID, t world.Tunnel) (*scene.Document, scene.ID, error) {
	var plan objects.Plan
	switch {
	case id == 0:
		o := scene.NewTunnel(t)
		if len(t.Points) == 1 {
			o.Name = "Chamber"
		}
		plan, id = objects.Add(d, o), o.ID
	case len(t.Points) == 0:
		plan, id = objects.Remove(d, id), 0
	default:
		plan = objects.Edit(d, []scene.ID{id}, func(o *scene.Object) error {
			*o = scene.WithTunnel(d.Objects.Place(o), t)
			return nil
		})
	}
	next, err := plan.Do(context.Background(), nil)
	return next, id, err
}
