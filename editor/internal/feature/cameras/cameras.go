// Package cameras keeps views as objects, goes back to them, and brings the looks that they carry.
package cameras

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/objects"
	"karst/world"
)

// Cameras is the feature.
type Cameras struct {
	feature.Env
	objects       *inspect.Objects
	useNamed      func(name string)
	nameOfPresent func(suggestion string) string
	last          int // the index of the camera that was last gone on to
}

// New returns the feature. useNamed makes a named look the present one. nameOfPresent returns the name of a
// look that equals the present one, and adds a new one to the proposal, named as suggested, if there is none.
func New(env feature.Env, objects *inspect.Objects, useNamed func(name string), nameOfPresent func(suggestion string) string) *Cameras {
	e := &Cameras{Env: env, objects: objects, useNamed: useNamed, nameOfPresent: nameOfPresent}
	objects.Declare(scene.Camera, inspect.Look{
		Icon: icons.AVVideocam, Turn: e.turnRows, Rows: e.objectRows, Replaces: []string{"look"}, Actions: []string{"camera.go", "camera.move-here"}, Enter: "camera.go",
		Last: []string{"orthographic", "panorama", "upright", "shift_x", "shift_y", "distance"},
		Add:  func() { objects.Add(e.cameraHere()) },
	})
	return e
}

// Feature returns its commands.
func (e *Cameras) Feature() feature.Feature {
	chosen := func() bool { _, one := e.Selection.Object(scene.Camera); return one }
	on := func(do func(scene.Placed)) func() {
		return func() { p, _ := e.Selection.Object(scene.Camera); do(p) }
	}
	panel := shell.Panel{Title: shell.CameraPanel, Place: shell.LeftTop, Rank: 4, Special: true, Icon: icons.ImageCameraAlt,
		Help: "The angles and the lens of the camera, and the shape of a render.", Body: e.panel}
	return feature.Feature{Panels: []shell.Panel{panel}, Actions: []shell.Action{
		{ID: "view.camera", Title: "Angles, lens and frame",
			Help: "The Camera panel: type the yaw, pitch, roll and focal length, and give a render its shape.", Run: func() { e.Panels.Reveal(panel.Title) }},
		{ID: "view.cameras", Title: "Go to camera", Submenu: e.menu},
		{ID: "view.next-bookmark", Title: "Go to the next camera", Keys: shell.Keys("End"),
			Enabled: func() bool { return e.Doc.Shown().Objects.Count(scene.Camera) > 0 }, Run: e.goToNext},
		{ID: "view.bookmark", Title: "Keep this view", Keys: shell.Keys("Ctrl+B"), Help: "Save it in the project as a named camera.", Run: e.keepView},
		{ID: "camera.go", Title: "Go to this camera", Icon: icons.AVVideocam, Help: "Look through it, with the look that it carries.",
			Enabled: chosen, Run: on(func(p scene.Placed) { e.goTo(scene.CameraOf(p)) })},
		{ID: "camera.move-here", Title: "Move it to this view", Icon: icons.MapsMyLocation,
			Help: "Give the chosen camera the place and the lens of the viewport. It keeps its name and its look.", Enabled: chosen, Run: on(e.moveHere)},
	}}
}

func (e *Cameras) cameraHere() scene.Object {
	o := scene.NewCamera(e.Stage.Camera())
	o.Name = e.Doc.Shown().Objects.FreeName("View 1")
	return o
}

func (e *Cameras) keepView() {
	o := e.cameraHere()
	if e.objects.Propose("Add "+o.Name, func(d *scene.Document) objects.Plan { return objects.Add(d, o) }) {
		e.Notices.Toast(kit.Success, "Kept as “"+o.Name+"”, in the Camera panel and the Outliner.")
	}
}

func (e *Cameras) moveHere(p scene.Placed) { e.become("Move ", p, e.Stage.Camera()) }

// become gives a camera another view. It keeps its name and its look.
func (e *Cameras) become(verb string, p scene.Placed, view world.Camera) {
	here := scene.NewCamera(view)
	e.objects.Propose(verb+p.Name, func(d *scene.Document) objects.Plan {
		return objects.Edit(d, []scene.ID{p.ID}, func(o *scene.Object) error {
			if parent, has := d.Objects.Lookup(o.Parent); has {
				here.Pose = here.Pose.Under(parent.InWorld)
			}
			o.Pose, o.Values = here.Pose, here.Values.With("look", o.Get("look"))
			return nil
		})
	})
}

// goTo looks through a camera, and takes the look that it carries.
func (e *Cameras) goTo(c world.Camera) {
	e.Stage.LookFrom(c)
	if c.Look != "" {
		e.useNamed(c.Look)
	}
}

// goToNext goes on from the camera that is looked through. Of several with one view, that is the one last gone to.
func (e *Cameras) goToNext() {
	cameras, now := e.Doc.Shown().Cameras(), e.Stage.Camera()
	here := func(c world.Camera) bool { c.Name, c.Look = "", ""; return c == now }
	if e.last >= len(cameras) || !here(cameras[e.last]) {
		const rounding = 1e-3 // voxels: a target that is kept as a turn and a distance comes back a hair off
		e.last = slices.IndexFunc(cameras, func(c world.Camera) bool {
			return c.Eye == now.Eye && mgl64.Vec3(c.Target).Sub(now.Target).Len() < rounding
		})
	}
	e.last = (e.last + 1) % len(cameras)
	e.goTo(cameras[e.last])
	e.Notices.Toast(kit.Info, cameras[e.last].Name)
}

func (e *Cameras) menu() {
	var titles []string
	cameras := e.Doc.Shown().Cameras()
	for _, c := range cameras {
		titles = append(titles, c.Name)
	}
	if i := kit.MenuList(titles, -1); i >= 0 {
		e.goTo(cameras[i])
	}
}

// carry has a camera carry a look, or none. The look is asked for here, so that naming a new one is part of the same step.
func (e *Cameras) carry(p scene.Placed, lookName func() string) {
	e.Doc.Settle()
	name := lookName()
	next, err := objects.Edit(e.Doc.Shown(), []scene.ID{p.ID}, func(o *scene.Object) error {
		o.Values = o.Values.With("look", property.Text(name))
		return nil
	}).Do(context.Background(), nil)
	if e.Notices.Failed(err) {
		e.Doc.Discard()
	} else {
		e.Doc.Commit("Look of "+p.Name, next)
	}
}

func (e *Cameras) carryPresent(p scene.Placed) {
	e.carry(p, func() string { return e.nameOfPresent(cmp.Or(p.Name, "Look")) })
}
