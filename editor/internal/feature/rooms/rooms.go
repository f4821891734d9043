// Package rooms is the command that gathers a chamber, or a box, into a room.
package rooms

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/room"
	"karst/tools/selection"
	"karst/world"
)

type rooms struct {
	feature.Env
	objects *inspect.Objects
}

// New returns the feature.
func New(env feature.Env, objects *inspect.Objects) feature.Feature {
	e := &rooms{env, objects}
	objects.Declare(scene.Room, inspect.Look{Icon: icons.ActionHome, Rows: e.rows, Actions: []string{"object.ungroup"}})
	objects.Declare(scene.Sculpting, inspect.Look{Icon: icons.ImageBrush})
	return feature.Feature{Actions: []shell.Action{{
		ID: "room.make", Title: "Make a room", Keys: shell.Keys("Ctrl+Alt+G"), Icon: icons.ActionHome,
		Help:    "Gather the chosen chamber or the selected box, with its sculpting, paint and objects, so that it moves as one and its passages follow.",
		Enabled: func() bool { _, ok := e.site(); return ok }, Run: e.make,
	}}}
}

// A pointer is a tool that may have a chamber's point in hand, though it has chosen a passage that meets there.
type pointer interface{ Chamber() scene.ID }

// site returns the chosen chamber, or else the selection's box.
func (e *rooms) site() (room.Site, bool) {
	var chamber scene.ID
	if p, one := e.Selection.Object(scene.Tunnel); one && len(p.Points) == 1 {
		chamber = p.ID
	} else if tool, points := e.Stage.Tool().(pointer); points {
		chamber = tool.Chamber()
	}
	if all := e.Doc.Shown().Objects; all.Get(chamber) != nil {
		return room.Site{Chamber: chamber}, all.RoomOf(all.Get(chamber)) == nil
	}
	return room.Site{Box: e.Selection.Voxels.Bounds()}, !e.Selection.Voxels.Empty()
}

func (e *rooms) make() {
	site, _ := e.site()
	store, id := e.Doc.Store, scene.ID(0)
	e.objects.Commit("Make a room", func(ctx context.Context, d *scene.Document, _ func(float64)) (next *scene.Document, err error) {
		next, id, err = room.Make(ctx, d, store, site)
		return next, err
	}, func() {
		d := e.Doc.Shown()
		e.Selection.Voxels = selection.Set{}
		e.Selection.ChooseLayer(0) // strokes go on top, where the room's paint cannot hide them
		e.objects.Choose(id)
		e.Notices.Toast(kit.Info, fmt.Sprintf("%s has %s. Drag it, and its passages follow.", d.Objects.Get(id).Name, contents(d.Objects, id)))
	})
}

func waysIn(s scene.Objects, id scene.ID) (n int) {
	for o := range s.OfKind(scene.Tunnel) {
		if slices.ContainsFunc(o.Points, func(p world.TunnelPoint) bool { return p.Tie == uint64(id) }) {
			n++
		}
	}
	return n
}

func contents(s scene.Objects, id scene.ID) string {
	return words.Counted(s.CountChildren(id), "object") + " and " + words.Counted(waysIn(s, id), "passage")
}

func (e *rooms) rows(p scene.Placed) {
	kit.ValueRow("Holds", contents(e.Doc.Shown().Objects, p.ID))
	kit.Tipped("Holds", "A passage follows by its points in the room's box. Drag a point in or out to tie or untie it.")
}
