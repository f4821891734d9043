package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// sidePanel is how a cramped window has its panels: one at a time and at full height, chosen from a rail of their icons.
type sidePanel struct {
	title   string
	folded  bool // only the rail shows
	hovered bool // as of the last frame
}

// inRailOrder puts first the panel that the workspace is for.
func (s *Panels) inRailOrder(panels []Panel) []Panel {
	l := s.layout()
	order := slices.Concat(l.RightTop, l.LeftTop, l.LeftBottom, l.RightBottom)
	if s.Sculpting() || slices.Contains(s.Workspace().layout.LeftTop, CameraPanel) {
		order = slices.Concat(l.LeftTop, l.LeftBottom, l.RightTop, l.RightBottom)
	}
	slices.SortFunc(panels, func(a, b Panel) int { return slices.Index(order, a.Title) - slices.Index(order, b.Title) })
	return panels
}

func (s *sidePanel) show(panels []Panel, reveal, raise []string, body func(Panel)) {
	if len(panels) == 0 {
		return
	}
	// A raised panel would replace the one that the user is working in.
	if s.hovered {
		raise = nil
	}
	for _, title := range slices.Concat(raise, reveal) {
		if slices.ContainsFunc(panels, func(p Panel) bool { return p.Title == title }) {
			s.title = title
		}
	}
	s.folded = s.folded && len(reveal) == 0
	shown := panels[max(slices.IndexFunc(panels, func(p Panel) bool { return p.Title == s.title }), 0)]
	kit.Rail(imgui.DirRight, []int{len(panels)}, func(_, i int) {
		p := panels[i]
		on := p.Title == shown.Title && !s.folded
		tip := kit.Tip{Title: p.Title, Help: p.Help}
		if on {
			tip.Help += " Click this icon to fold the panel away."
		}
		if kit.TabButton(p.Icon, on, tip) {
			s.title, s.folded = p.Title, on
		}
	})
	s.hovered = !s.folded && kit.SidePanel(shown.Title, func() { body(shown) })
}
