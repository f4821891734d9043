package projects

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"karst/render/look"
	"karst/world"
)

// Share writes a copy of a state to give to others, as [Write] does, and returns its [ShareLosses].
// The copy has the current step alone. It has no thumbnail, which may show what has been deleted
// since, and of the files that the project follows it has only the names.
func Share(ctx context.Context, path string, state State, store *world.Store) (losses []string, err error) {
	if !state.valid() {
		return nil, named(path, fmt.Errorf("the history has %d steps, so step %d cannot be the current one", len(state.Steps), state.At))
	}
	copied := state.withLooks(func(l look.Look) look.Look { return l.WithPaths(func(string) string { return "" }) })
	copied.Steps, copied.At, copied.Thumbnail = NewState(state.World()).Steps, 0, nil
	copied.View.Name, copied.View.Look = "", "" // they may be those of a camera that is gone
	if err := write(ctx, path, copied, store, sharedLinks); err != nil {
		return nil, err
	}
	return ShareLosses(state), nil
}

// ShareLosses returns a sentence for each thing that a shared copy shows differently: the files
// that looks use, which a project does not carry.
func ShareLosses(state State) (losses []string) {
	note := func(owner string, l look.Look) {
		for setting, file := range l.Files() {
			losses = append(losses, fmt.Sprintf("%s loses the file %q (%s).", owner, filepath.Base(file.Path), setting.Title))
		}
	}
	note("The project's look", state.Look)
	for _, name := range slices.Sorted(maps.Keys(state.Looks)) {
		note(fmt.Sprintf("The look %q", name), state.Looks[name])
	}
	return losses
}
