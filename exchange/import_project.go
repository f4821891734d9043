package exchange

import (
	"context"
	"fmt"

	"karst/projects"
	"karst/scene"
	"karst/tools/merge"
	"karst/world"
)

// An Imported is a document that another project has come into.
type Imported struct {
	*scene.Document
	Label     string    // of the undo step
	Box       world.Box // about what has come, or the largest change in a region; empty if that has no place
	Notes     []string  // a sentence for each thing that has not come as it was
	Conflicts int       // how many it has added, as a region that is taken back can
}

// ImportProject brings a project that has been read into another, shifted by so many voxels. A region that was handed
// over from that one, and is not shifted, is taken back. progress may be nil.
func ImportProject(ctx context.Context, into projects.State, path string, file *File, at world.Pos, progress func(done float64)) (Imported, error) {
	d, other := into.Document(), file.State.Document()
	if file.damaged {
		return Imported{}, fmt.Errorf("%s: %w; karst check says how, and saving it in Karst mends it", path, projects.ErrDamaged)
	}
	a := merge.Arrival{Document: other, Name: Stem(path), At: at, Related: file.State.Family == into.Family, History: into.Past()}
	next, notes, err := merge.Import(ctx, d, a, progress)
	if err != nil {
		return Imported{}, fmt.Errorf("%s: %w", path, err)
	}
	in := Imported{Document: next, Label: "Import " + a.Name, Box: other.World.Made(), Notes: notes, Conflicts: len(next.Conflicts) - len(d.Conflicts)}
	if other.Handover != nil {
		in.Box = other.Handover.Box
	}
	if !in.Box.Empty() {
		in.Box = in.Box.Moved(at)
	}
	if a.Returns() {
		in.Label = "Take back " + a.Name
		if changed, err := merge.Diff(ctx, d, next, nil); err == nil && len(changed.Places) > 0 {
			in.Box = changed.Places[0].Box
		}
	}
	if next == d {
		in.Notes = append(in.Notes, "It has nothing that the project lacks.")
	}
	return in, nil
}
