package exchange

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"karst/projects"
	"karst/scene"
	"karst/tools/merge"
	"karst/vox"
	"karst/world"
)

var projectFormat = &Format{
	Name: "Karst", Extension: projects.Extension, Holds: Project, Help: "A project to share, with no history and no paths of this machine. A region of one can be handed over, and imported to take it back.",
	recognises: projects.Is, read: readProject, plan: planProject,
}

func readProject(_ context.Context, path string, o ReadOptions) (*File, error) {
	state, report, err := projects.Read(path, o.Store)
	return &File{State: state, Notes: report.Notes, damaged: report.Damaged}, err
}

// planProject keeps the chosen layers as they are, unless it is to hand over a region.
func planProject(ctx context.Context, d Document, o Options) (*Plan, error) {
	p, whole := new(Plan), d.current()
	chosen := whole.WithWorld(d.only(o.Layers))
	p.Losses = loseObjects(whole, "The objects of the other layers are left out", func(p scene.Placed) bool { return chosen.Objects.Get(p.ID) == nil })
	view := d.State.View
	if o.cuts() {
		part, losses, err := handOver(ctx, d, chosen, o)
		if err != nil {
			return nil, err
		}
		chosen, view, p.Losses = part, world.Camera{}, append(p.Losses, losses...) // with no view it opens framed
	}
	if d.hasHistory() {
		p.Losses = append(p.Losses, "The undo history is left out.")
	}
	shared := d.with(chosen)
	shared.View = view
	p.Contents = []Count{{int64(len(chosen.World.Layers)), "layer"}, {int64(chosen.Objects.Len()), "object"}}
	p.Losses = append(p.Losses, projects.ShareLosses(shared)...)
	p.write = func(ctx context.Context, target string, _ func(float64)) error {
		_, err := projects.Share(ctx, target, shared, d.Store)
		return err
	}
	return p, nil
}

// handOver returns the options' place of the chosen layers as a project that can be taken back, and what that lacks.
func handOver(ctx context.Context, d Document, chosen *scene.Document, o Options) (part *scene.Document, losses []string, err error) {
	var region world.Shape = o.Region
	if o.Within != nil {
		region = clipped{o.Within, cmp.Or(o.Region, world.Everywhere)}
	}
	part, err = merge.HandOver(ctx, chosen, region, Stem(cmp.Or(d.Path, "Region")), func(w *world.World) (flat world.Sculpt, err error) {
		options := o.Vox()
		options.Layers = nil // it has only those
		flat, losses, err = vox.Flatten(ctx, world.View{World: w, Store: d.Store}, options)
		return flat, err
	})
	if err != nil {
		return nil, nil, err
	}
	left := func(p scene.Placed) bool { return part.Objects.Get(p.ID) == nil }
	reaches := func(p scene.Placed) bool { return p.Shown && p.Bounds().Overlaps(region.Bounds()) }
	losses = slices.Concat(losses,
		loseObjects(chosen, "These reach beyond the region, so their voxels in it are plain ones", func(p scene.Placed) bool { return left(p) && p.Kind.Stamp != nil && reaches(p) }),
		loseObjects(chosen, "Objects that are not the region's own are left out", func(p scene.Placed) bool { return left(p) && (p.Kind.Stamp == nil || !reaches(p)) }))
	if part.Look != chosen.Look {
		losses = append(losses, fmt.Sprintf("The region gets daylight, so that it shows from outside. It has the project's look as %q.", merge.WholeLook))
	}
	if len(chosen.Variants) > 1 {
		losses = append(losses, "The other variants are left out.")
	}
	return part, losses, nil
}

// clipped is the part of a shape that is in a box.
type clipped struct {
	shape world.Shape
	box   world.Box
}

func (c clipped) Bounds() world.Box { return c.shape.Bounds().Intersect(c.box) }

func (c clipped) Covers(b world.Box) world.Coverage { return min(c.shape.Covers(b), c.box.Covers(b)) }

func (c clipped) Mask(corner world.Pos) world.Mask {
	m := c.shape.Mask(corner)
	m.And(new(c.box.Mask(corner)))
	return m
}
