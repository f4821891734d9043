// Package animate is what a user does to an animation: key poses and properties, and add and remove the frames of a model.
// Each gesture works at the frame that its document stands at. With an error, which can be shown as it is, it returns that document.
package animate

import (
	"context"
	"fmt"
	"slices"

	"karst/scene"
	"karst/tools/objects"
	"karst/world"
)

// reaching lengthens an animation that was set to end before a frame.
func reaching(d *scene.Document, frame int) *scene.Document {
	if length := d.Animation.Length; length == 0 || length > frame {
		return d
	}
	return d.WithSettings(func(s *scene.Settings) { s.Animation.Length = frame + 1 })
}

// AddFrame gives an object's model another frame, empty or a copy of the one that shows, and returns the document as it stands
// there. It begins at the document's frame or, if the one that shows does, at the next. Later ones make way. Linked copies follow.
func AddFrame(ctx context.Context, d *scene.Document, id scene.ID, copied bool) (*scene.Document, error) {
	return reframe(ctx, d, id, func(models []*world.Prefab, showing int) ([]*world.Prefab, int) {
		from := models[showing]
		fresh := &world.Prefab{Name: from.Name, Canvas: from.Canvas, From: max(d.Objects.Frame(), from.From+1)}
		if copied {
			fresh.Voxels = from.Voxels
		} else if fresh.Canvas.Empty() {
			fresh.Canvas = from.Voxels.Bounds() // or it would have no place to be drawn in
		}
		if later := models[showing+1:]; len(later) > 0 && later[0].From == fresh.From {
			shift(later, 1)
		}
		return slices.Insert(models, showing+1, fresh), fresh.From
	})
}

// DeleteFrame takes away the frame of a model that shows, and the later ones close the gap. The only one stays.
func DeleteFrame(ctx context.Context, d *scene.Document, id scene.ID) (*scene.Document, error) {
	return reframe(ctx, d, id, func(models []*world.Prefab, showing int) ([]*world.Prefab, int) {
		gone := models[showing].From
		if later := models[showing+1:]; len(later) > 0 {
			shift(later, gone-later[0].From)
		} else if showing > 0 {
			gone = models[showing-1].From
		} else {
			return models, d.Objects.Frame()
		}
		return slices.Delete(models, showing, showing+1), gone
	})
}

// Room returns the first and the last frame at which one of a prefab's models could begin.
func Room(p *world.Prefab, index int) (first, last int) {
	if last = scene.MaxFrames - 1; index > 0 {
		first = p.Frame(index-1).From + 1
	}
	if index < len(p.Later) {
		last = p.Later[index].From - 1
	}
	return first, last
}

// MoveFrame has one of an object's models begin as near to a frame as its neighbours allow.
func MoveFrame(ctx context.Context, d *scene.Document, id scene.ID, index, to int) (*scene.Document, error) {
	return reframe(ctx, d, id, func(models []*world.Prefab, _ int) ([]*world.Prefab, int) {
		index = min(index, len(models)-1)
		first, last := Room(models[0], index)
		to = min(max(to, first), last)
		shift(models[index:index+1], to-models[index].From)
		return models, to
	})
}

func shift(models []*world.Prefab, frames int) {
	for i, model := range models {
		moved := *model
		moved.From += frames
		models[i] = &moved
	}
}

// reframe lets change rearrange a list of the models, and say which frame to show.
func reframe(ctx context.Context, d *scene.Document, id scene.ID, change func(models []*world.Prefab, showing int) ([]*world.Prefab, int)) (*scene.Document, error) {
	p, err := objects.Editable(d, id)
	if err != nil {
		return d, err
	} else if p.Prefab == nil {
		return d, fmt.Errorf("%s has no model, so it has no frames; key its pose instead", p.Label())
	}
	models, frame := change(p.Prefab.Frames(), p.ModelFrame)
	fresh := *p.Prefab
	fresh.Edited = fresh.Source != ""
	fresh.Voxels, fresh.Canvas, fresh.From, fresh.Later = models[0].Voxels, models[0].Canvas, models[0].From, models[1:]
	all := d.Objects
	for o := range d.Objects.WithModels() {
		if twin := *o; o.Prefab == p.Prefab {
			twin.Prefab = &fresh
			all = all.With(twin)
		}
	}
	next, err := d.WithObjects(ctx, all.AtFrame(frame), nil)
	if err != nil {
		return d, err
	}
	return reaching(next, frame), nil
}
