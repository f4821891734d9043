package tunnels

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/procgen"
	"karst/procgen/script"
	"karst/scene"
	"karst/tools/generators"
	"karst/tools/objects"
	"karst/tools/reach"
	"karst/tools/tunnel"
	"karst/tools/workpiece"
	"karst/world"
)

// A wayOut finds the floors of a tunnel from a cave's floor to the surface.
type wayOut func(ctx context.Context, v world.View, floor mgl64.Vec3, radius float64) ([]mgl64.Vec3, error)

func straightUp(ctx context.Context, v world.View, floor mgl64.Vec3, _ float64) ([]mgl64.Vec3, error) {
	top, err := tunnel.Skylight(ctx, v, floor)
	return []mgl64.Vec3{floor, top}, err
}

// openToSky digs from the chosen point to the surface. In endless rock it first asks whether to make one.
func (t *tool) openToSky(name string, find wayOut) {
	floor := t.floor()
	if w := t.e.Doc.World(); !w.Endless() || w.Outdoors() || w.Globe().Round() {
		t.digOut(name, find, floor, false)
		return
	}
	t.e.Dialogs.Ask(&shell.Dialog{
		Title: "This rock has no surface yet", Width: 460,
		Message: "Karst can lay a valley over your cave, under a sun and a sky, and dig up to that. The cave stays as it is, and the Generator panel changes the land.",
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary("Add land and dig", func() { t.digOut(name, find, floor, true) })},
	})
}

// digOut makes one step of the tunnel and of any land, and chooses the point on the surface.
func (t *tool) digOut(name string, find wayOut, floor mgl64.Vec3, addLand bool) {
	fresh, radius, store, id := t.style(), float64(t.size), t.e.Doc.Store, scene.NewID()
	if len(t.tunnel().Points) == 1 { // a chamber, whose way out should not be as wide
		fresh.Profile, radius = t.passageProfile, float64(t.passage)
	}
	var rise float64
	t.objects.Commit("Dig "+name, func(ctx context.Context, d *scene.Document, report func(float64)) (_ *scene.Document, err error) {
		if addLand {
			if d, err = withLand(ctx, d); err != nil {
				return nil, err
			}
		}
		floors, err := find(ctx, world.View{World: d.World, Store: store}, floor, radius)
		if err != nil {
			return nil, err
		}
		g := d.World.Globe()
		for _, p := range floors {
			fresh.Points = append(fresh.Points, tunnel.Over(p, g.Up(p), radius, fresh.Profile))
		}
		rise = (g.Height(floors[len(floors)-1]) - g.Height(floor)) * d.World.VoxelMetres
		o := scene.NewTunnel(fresh)
		o.ID, o.Name = id, name
		if d, err = objects.Add(d, o).Do(ctx, report); err != nil || g.Round() {
			return d, err
		}
		return swept(ctx, d, store, world.Cube(world.PosAt(floors[len(floors)-1]), 1).Grow(min(int32(radius*mouthRadii), mostSwept)))
	}, func() {
		t.choose(id, len(fresh.Points)-1, notGrowing)
		t.e.Notices.Toast(kit.Success, fmt.Sprintf("It comes out %.0f m higher. %s takes you there.", rise, t.e.Actions.Key("tunnel.visit")))
	})
}

// A mouth's roof thins to nothing over so many radii, which leaves crumbs in the air. The others are voxels.
const mouthRadii, mostSwept, largestCrumb = 7, 256, 64

// swept erases the crumbs that float in a box, which the level's checks would each call an error.
func swept(ctx context.Context, d *scene.Document, store *world.Store, box world.Box) (*scene.Document, error) {
	found, err := reach.NewLevel(world.View{World: d.World, Store: store}, d.Body(), d.Gameplay()).Islands(ctx, box, func(float64) {})
	if err != nil {
		return nil, err
	}
	crumbs := slices.DeleteFunc(found.Islands, func(i reach.Island) bool { return i.Voxels > largestCrumb })
	if len(crumbs) == 0 {
		return d, nil
	}
	piece, err := workpiece.Rock(d, 0, workpiece.Aim{})
	if err != nil {
		return nil, err
	}
	w := piece.View.World
	for _, crumb := range crumbs {
		w = w.Apply(piece.Layer, world.Edit{Op: world.Erase, Shape: crumb.Shape})
	}
	return piece.Result(ctx, w)
}

// withLand lays the terrain over a world of caves.
func withLand(ctx context.Context, d *scene.Document) (*scene.Document, error) {
	all := procgen.Generators()
	terrain := all[slices.IndexFunc(all, func(info procgen.Info) bool { return info.Name == "terrain" })]
	g, table, _, err := generators.Fresh(d.World, terrain, world.Box{})
	if err != nil {
		return nil, err
	}
	d, id := generators.Add(d, g, table)
	return generators.Stack(ctx, d, id, script.Folders{})
}
