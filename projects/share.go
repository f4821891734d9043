package projects

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// Share writes a copy of a state to give to others, as [Write] does, and returns its [ShareLosses].
// The copy has the current step alone. It has no thumbnail, which may show what has been deleted
// since, and it has the contents and the names of the files that the project follows, but no paths.
func Share(ctx context.Context, path string, state State, store *world.Store) (losses []string, err error) {
	if !state.valid() {
		return nil, named(path, fmt.Errorf("the history has %d steps, so step %d cannot be the current one", len(state.Steps), state.At))
	}
	d := state.Document()
	if d != nil && d.Settings != nil {
		d = d.WithFiles(newCarrier().carried)
	}
	copied := NewState(d)
	copied.View, copied.Family = state.View, state.Family
	copied.View.Name = "" // it may be that of a camera that is gone
	if err := write(ctx, path, copied, store, sharedLinks); err != nil {
		return nil, err
	}
	return shareLosses(d.Settings, func(f property.File) bool { return f.Contents == nil }), nil
}

// ShareLosses returns a sentence for each thing that a shared copy will lack: the files
// of looks that are neither carried nor found.
func ShareLosses(state State) []string { return shareLosses(state.Document().Settings, missing) }

func shareLosses(s *scene.Settings, lacks func(property.File) bool) (losses []string) {
	note := func(owner string, l look.Look) {
		for setting, file := range l.Files() {
			if lacks(file) {
				losses = append(losses, fmt.Sprintf("%s lacks the file %q (%s), which is not found.", owner, baseName(file.Path), setting.Title))
			}
		}
	}
	note("The project's look", s.Look)
	for _, name := range slices.Sorted(maps.Keys(s.Looks)) {
		note(fmt.Sprintf("The look %q", name), s.Looks[name])
	}
	return losses
}
