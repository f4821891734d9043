// Package pictures is renders and screenshots.
package pictures

import (
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/shell"
)

// Pictures is the feature.
type Pictures struct {
	feature.Env
	choices
	shots   *screenshots
	running []underWay
	result  result
}

// New returns it.
func New(env feature.Env) *Pictures { return &Pictures{Env: env} }

// Feature returns its commands.
func (e *Pictures) Feature() feature.Feature {
	return feature.Feature{
		Actions: []shell.Action{
			{ID: "file.render", Title: "Render…", Keys: shell.Keys("Ctrl+F12"), Icon: icons.ImageCamera,
				Help: "Make a picture of up to 16K, or a film or video of a turntable, a flight through the cameras or the animation.", Run: e.askRender},
			{ID: "file.screenshot", Title: "Screenshot", Keys: shell.Keys("F12"),
				Help:    "Save the viewport's picture, with a file from which karst render makes it again.",
				Enabled: func() bool { return e.Stage.Picture.Renderer != nil }, Run: func() { e.Stage.Picture.Bare = true }},
		},
		Reset: func() {
			e.choices, e.shots = choices{}, new(screenshots)
			e.closeResult()
		},
		Status: e.timeLeft, Overlay: e.resultCard, Cancel: e.closeResult,
		Drawn:   e.takeScreenshot,
		Working: func() bool { return e.Stage.Picture.Bare },
	}
}
