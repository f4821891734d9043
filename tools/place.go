package tools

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
