// Package notes is the remarks that are pinned to places for a reviewer: writing them, their pins, and their list.
package notes

import (
	"cmp"
	"context"
	"image/color"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/internal/author"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/objects"
	"karst/viewport"
	"karst/world"
)

const panelTitle = "Notes"

type notes struct {
	feature.Env
	objects *inspect.Objects
	shown   bool    // the pins are
	author  *string // nil until a note is first written
	state
}

// state is what belongs to one document.
type state struct {
	at        scene.ID // the note that was last gone to
	revealing bool     // the list is to scroll to it
	listing   bool     // the panel has a tab, even with no notes
	visitor   feature.Visitor
	list      struct {
		of  scene.Objects
		all []*scene.Object
	}
	pins pins
}

// New returns the feature.
func New(env feature.Env, objects *inspect.Objects) feature.Feature {
	e := &notes{Env: env, objects: objects, shown: true}
	shell.Keep(e.Prefs, "notes", &e.shown, nil)
	objects.Declare(scene.Note, inspect.Look{
		Icon: icons.CommunicationComment, Symbol: func(p scene.Placed) (kit.Icon, color.NRGBA) { return symbolOf(p.Object) },
		Add: e.askNew, Replaces: []string{"eye", "target"}, Actions: []string{"note.edit", "note.go", "note.keep-view"}, Enter: "note.edit",
	})
	some := func() bool { return len(e.all()) > 0 }
	chosen := func() bool { return e.chosen() != nil }
	return feature.Feature{
		Actions: []shell.Action{
			{ID: "note.add", Title: "Pin a note…", Keys: shell.Keys("Alt+M"), Icon: icons.ContentAdd,
				Help: "Leave a remark on the surface under the cursor. It keeps this view.", Run: e.askNew},
			{ID: "note.list", Title: "List the notes", Run: e.showList},
			{ID: "note.next", Title: "Next note", Keys: shell.Keys("Alt+]"), Icon: icons.NavigationChevronRight,
				Help: "Go to the next that is not done, as its author saw it.", Enabled: some, Run: func() { e.step(1) }},
			{ID: "note.previous", Title: "Previous note", Keys: shell.Keys("Alt+["), Icon: icons.NavigationChevronLeft,
				Enabled: some, Run: func() { e.step(-1) }},
			{ID: "note.go", Title: "Go to the note", Icon: icons.ImageCenterFocusStrong, Enabled: chosen, Run: func() { e.goTo(e.chosen()) }},
			{ID: "note.edit", Title: "Edit the note…", Icon: icons.EditorModeEdit, Enabled: chosen, Run: e.askEdit},
			{ID: "note.keep-view", Title: "Give the note this view", Icon: icons.ImageCameraAlt,
				Help: "Going to the note will bring the camera here.", Enabled: chosen, Run: e.keepView},
			{ID: "note.delete", Title: "Delete the note", Icon: icons.ActionDelete, Enabled: chosen, Run: e.delete},
			{ID: "note.show", Title: "Show the pins", Icon: icons.ActionVisibility,
				Checked: func() bool { return e.shown }, Run: func() { e.Notices.Toggle("Notes' pins", &e.shown) }},
		},
		Panels: []shell.Panel{{Title: panelTitle, Place: shell.LeftBottom, Rank: 5, Icon: icons.CommunicationComment,
			Help: "The notes that are pinned in the level.", Body: e.panel, Wanted: func() bool { return e.listing || some() }}},
		Reset: func() {
			e.visitor.Stop()
			e.state = state{}
		},
		Overlay: e.drawPins,
	}
}

func symbolOf(o *scene.Object) (kit.Icon, color.NRGBA) {
	if isDone(o) {
		return icons.ActionDone, kit.ColorSuccess
	}
	return icons.CommunicationComment, kit.ColorAccent
}

func isDone(o *scene.Object) bool { return o.Get("done").On() }

// textOf returns what a note says, or else its name.
func textOf(o *scene.Object) string { return cmp.Or(strings.TrimSpace(o.Get("text").String()), o.Name) }

// all returns the notes in the order of their writing.
func (e *notes) all() []*scene.Object {
	if now := e.objects.Ahead().Objects; e.list.of != now {
		e.list.of, e.list.all = now, slices.Collect(now.OfKind(scene.Note))
	}
	return e.list.all
}

// chosen returns the note that is the chosen object, or else the one last gone to, or nil.
func (e *notes) chosen() *scene.Object {
	if p, one := e.Selection.Object(scene.Note); one {
		e.at = p.ID
	}
	return e.Doc.Shown().Objects.Get(e.at)
}

func (e *notes) showList() {
	e.listing = true
	e.Panels.Reveal(panelTitle)
}

// step passes over the notes that are done, unless all are.
func (e *notes) step(by int) {
	all := e.all()
	i, open := slices.Index(all, e.chosen()), slices.ContainsFunc(all, func(o *scene.Object) bool { return !isDone(o) })
	if i < 0 && by < 0 {
		i = 0
	}
	for i = (i + by + len(all)) % len(all); open && isDone(all[i]); {
		i = (i + by + len(all)) % len(all)
	}
	e.goTo(all[i])
	e.Panels.Raise(panelTitle)
}

// goTo takes the view that a note was written from, unless it has none or rock has filled that place since.
func (e *notes) goTo(o *scene.Object) {
	if _, one := e.Selection.Object(scene.Note); one {
		e.Selection.Choose(o.ID)
	}
	e.at, e.revealing = o.ID, true
	p, c := e.Doc.Shown().Objects.Place(o), e.Stage.Rig.Camera()
	if eye, target, has := scene.NoteView(p); has && !e.Stage.Planning() && e.Doc.View().At(world.PosAt(eye)) == world.Air {
		c.Eye, c.Target = eye, target
		e.visitor.Arrive(e.Env, c)
		return
	}
	e.visitor.Visit(e.Env, func(context.Context) (viewport.Landmark, *world.World) {
		return viewport.LandmarkOf(world.Cube(p.Feet(), 1).Grow(1)), nil
	}, "The note is inside rock.")
}

// ask has the user write a text.
func (e *notes) ask(title, answer, text string, then func(text string)) {
	e.Dialogs.Ask(&shell.Dialog{
		Title: title, Width: 520,
		Body:    func() { kit.FocusedField(&text, "What should a reviewer know about this place?") },
		Blocked: func() bool { return strings.TrimSpace(text) == "" },
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary(answer, func() { then(strings.TrimSpace(text)) })},
	})
}

func (e *notes) askNew() {
	view := e.Stage.Rig.Camera()
	at := mgl64.Vec3(view.Target)
	if pick, ok := e.Stage.InView(); ok {
		at = pick.Point.Add(viewport.Point(pick.Normal).Mul(0.5))
	}
	e.ask("Pin a note", "Pin it", "", func(text string) {
		known := e.author
		var o scene.Object
		e.objects.Commit("Add a note", func(ctx context.Context, d *scene.Document, report func(float64)) (*scene.Document, error) {
			if known == nil {
				known = new(author.Name(ctx))
			}
			o = scene.NewNote(at, *known, view)
			o.Name, o.Values = d.Objects.FreeName("Note 1"), o.Values.With("text", property.Text(text))
			return objects.Add(d, o).Do(ctx, report)
		}, func() {
			e.author, e.at, e.revealing, e.shown = known, o.ID, true, true
			e.Selection.Choose()
		})
	})
}

// change makes one step of a change to a note.
func (e *notes) change(label string, id scene.ID, change func(*scene.Object)) {
	e.objects.Do(label, func(d *scene.Document) objects.Plan {
		return objects.Edit(d, []scene.ID{id}, func(o *scene.Object) error {
			change(o)
			return nil
		})
	}, nil)
}

func (e *notes) askEdit() {
	o := e.chosen()
	e.ask("Edit the note", "Keep", o.Get("text").String(), func(text string) {
		e.change("Edit "+o.Name, o.ID, func(o *scene.Object) { o.Values = o.Values.With("text", property.Text(text)) })
	})
}

func (e *notes) setDone(o *scene.Object, done bool) {
	label := map[bool]string{true: "Tick off ", false: "Reopen "}[done] + o.Name
	e.change(label, o.ID, func(o *scene.Object) { o.Values = o.Values.With("done", property.Switch(done)) })
}

func (e *notes) keepView() {
	p, view := e.Doc.Shown().Objects.Place(e.chosen()), e.Stage.Rig.Camera()
	e.change("Keep the view of "+p.Name, p.ID, func(o *scene.Object) { o.KeepView(p.InWorld.At, view) })
}

func (e *notes) delete() {
	o := e.chosen()
	e.objects.Do("Delete "+o.Name, func(d *scene.Document) objects.Plan { return objects.Remove(d, o.ID) }, nil)
}
