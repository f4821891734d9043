package view

import (
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/viewport"
	"karst/world"
)

func (e *view) projectionActions() []shell.Action {
	return []shell.Action{
		e.axonometricAction("view.isometric", "Isometric", "Shift+F2", "all three axes equally long", world.IsometricPitch),
		e.axonometricAction("view.dimetric", "Dimetric", "Shift+F3", "edges that rise one pixel in two, as in pixel art", world.DimetricPitch),
		{ID: "view.panorama", Title: "Panorama", Help: "See all round, as an equirectangular picture.",
			Checked: func() bool { return e.Stage.Camera().Panorama }, Run: func() {
				c := e.Stage.KeptCamera()
				e.Notices.Toggle("Panorama", &c.Panorama)
				c.Orthographic = false
				e.Stage.LookFrom(c)
			}},
	}
}

func (e *view) axonometricAction(id, title, key, with string, pitch float64) shell.Action {
	return shell.Action{
		ID: id, Title: title, Keys: shell.Keys(key), Help: "Orthographic from a corner, with " + with + ". Again goes on to the next corner.",
		Checked: func() bool { return viewport.IsAxonometric(e.Stage.Camera(), pitch) },
		Run: func() {
			c := viewport.NextAxonometric(e.Stage.KeptCamera(), pitch)
			if e.Stage.Unframed && e.Doc.Current().Frames() <= 1 {
				c = viewport.Refit(e.Doc.View(), c, e.Stage.Aspect())
			}
			e.Stage.LookFrom(c)
			e.Notices.Toast(kit.Info, title+". "+e.Actions.Key("view.parallel")+" goes back to perspective.")
		},
	}
}

func (e *view) toggleParallel() {
	c := e.Stage.Rig.Camera()
	c.Panorama = false
	e.Stage.Rig.Set(c)
	e.Notices.Toggle("Orthographic view", &e.Stage.Rig.Parallel)
	e.Stage.Rig.Mode = viewport.Orbit
}
