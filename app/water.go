package app

import (
	"fmt"
	"slices"

	"karst/projects"
	"karst/scene"
	"karst/world"
)

// withWater brings the water of the current step up to date, in that step. It warns of each source whose water
// ends short, unless it did so in the document before.
func (e *env) withWater(state projects.State, before *scene.Document, store *world.Store) (projects.State, error) {
	if !state.Document().HasWater() {
		return state, nil
	}
	report, end := e.progress("finding the water's way")
	d, err := state.Document().WithWater(e.ctx, store, report)
	if end(); err != nil || d == state.Document() {
		return state, err
	}
	for _, k := range []*scene.Kind{scene.Spring, scene.River} {
		for o := range d.Objects.OfKind(k) {
			was, _ := before.WaterOf(o.ID)
			if is, _ := d.WaterOf(o.ID); is.Short && is != was {
				e.warn(fmt.Sprintf("%s: %s", o.Label(), is.Text))
			}
		}
	}
	state.Steps = slices.Clone(state.Steps)
	state.Steps[state.At].Document = d
	return state, nil
}
