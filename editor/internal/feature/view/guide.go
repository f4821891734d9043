package view

import (
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/render/offline"
)

func (e *view) keepGuide() {
	g := &e.Stage.Guide
	shell.Keep(e.Prefs, "render_size", &g.Size, func() {
		if min(g.Size[0], g.Size[1]) < 1 || max(g.Size[0], g.Size[1]) > offline.MaxSide {
			g.Size = stage.UsualRenderSize
		}
	})
	shell.Keep(e.Prefs, "frame_guide", &g.In, nil)
	shell.Keep(e.Prefs, "thirds", &g.Thirds, nil)
}

func (e *view) guideActions() []shell.Action {
	g := &e.Stage.Guide
	return []shell.Action{
		{ID: "view.guide", Title: "Frame guide", Keys: shell.Keys("Shift+F12"), Checked: e.Stage.Guided,
			Help: "Show just what a render will, in its shape. Each workspace has it on or off.", Run: func() {
				on := e.Stage.Guided()
				e.Notices.Toggle("Frame guide", &on)
				g.In[e.Panels.Workspace().ID] = on
			}},
		{ID: "view.thirds", Title: "Thirds", Help: "Lines that divide the frame guide in three each way.",
			Checked: func() bool { return e.Stage.Guided() && g.Thirds }, Run: func() {
				g.Thirds = !e.Stage.Guided() || !g.Thirds
				g.In[e.Panels.Workspace().ID] = true
			}},
	}
}
