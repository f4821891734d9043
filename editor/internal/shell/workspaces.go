package shell

import (
	"cmp"
	"slices"

	"karst/editor/internal/kit"
)

// A Workspace is an arrangement of the panels for one kind of work. Each keeps what the user does to it.
type Workspace struct {
	ID, Title, Help string
	Key             string
	// layout has its panels, the first of each place in front. Without any it has all but the Special ones, in their own places.
	layout kit.Layout
}

// Workspaces lists them. A click in the viewport carves in the first, and chooses objects in the others.
var Workspaces = [...]Workspace{
	{ID: "sculpting", Title: "Sculpting", Key: "Ctrl+1", Help: "Brushes, materials, prefabs and layers.",
		layout: kit.Layout{LeftTopShare: 0.6, RightTopShare: 0.6}},
	{ID: "lighting", Title: "Lighting", Key: "Ctrl+2", Help: "The look at full height, with lights and materials. A click chooses objects.",
		layout: kit.Layout{
			LeftTop: []string{MaterialsPanel, InspectorPanel, ToolPanel}, LeftBottom: []string{OutlinerPanel}, LeftTopShare: 0.62,
			RightTop: []string{LookPanel}, LeftWidth: 290, RightWidth: 344,
		}},
	{ID: "rendering", Title: "Rendering", Key: "Ctrl+3", Help: "The camera, the frame of the render, the look and the budget. A click chooses objects.",
		layout: kit.Layout{LeftTop: []string{CameraPanel, InspectorPanel, ToolPanel}, RightTop: []string{LookPanel, BudgetPanel}, RightWidth: 350}},
	{ID: "testing", Title: "Testing", Key: "Ctrl+4", Help: "The level's problems, where a player can get to, and the map. A click chooses objects.",
		layout: kit.Layout{
			LeftTop: []string{PlayabilityPanel, ToolPanel}, LeftBottom: []string{MapPanel},
			RightTop: []string{ProblemsPanel, InspectorPanel}, RightBottom: []string{OutlinerPanel},
		}},
}

// Workspace returns the one in use.
func (s *Panels) Workspace() Workspace { return Workspaces[s.workspace] }

// Sculpting reports whether that is the first.
func (s *Panels) Sculpting() bool { return s.workspace == 0 }

// UseWorkspace has the panels be those of one of [Workspaces]. Its saved arrangement is the caller's to load.
func (s *Panels) UseWorkspace(index int) {
	s.workspace, s.Hidden, s.side = index, false, sidePanel{}
	for _, p := range s.all {
		kit.Withdraw(p.Title)
	}
}

// ResetWorkspace takes away the panels that were added to the one in use. Its arrangement is the caller's to reset.
func (s *Panels) ResetWorkspace() {
	delete(s.Added, s.Workspace().ID)
	s.Hidden, s.fresh = false, freshFrames
}

// freshFrames is how long new tabs take to be there to choose from.
const freshFrames = 3

func placesOf(l *kit.Layout) [4]*[]string {
	return [...]*[]string{LeftTop: &l.LeftTop, LeftBottom: &l.LeftBottom, RightTop: &l.RightTop, RightBottom: &l.RightBottom}
}

// layout gives every panel a place in the workspace, so that one that it lacks has somewhere to appear.
func (s *Panels) layout() kit.Layout {
	l := s.Workspace().layout
	places := placesOf(&l)
	for _, p := range s.all {
		if s.rank(p) >= 0 {
			continue
		}
		place := places[p.Place]
		if !s.Sculpting() && len(*place) == 0 {
			place = places[p.Place-1] // the one above it
		}
		*place = append(slices.Clip(*place), p.Title)
	}
	return l
}

// rank returns where the workspace lists a panel among the tabs of its place, or -1.
func (s *Panels) rank(p Panel) int {
	for _, place := range placesOf(&Workspaces[s.workspace].layout) {
		if i := slices.Index(*place, p.Title); i >= 0 {
			return i
		}
	}
	return -1
}

// has reports whether a panel has a tab in the workspace.
func (s *Panels) has(p Panel) bool {
	return s.Sculpting() && !p.Special || s.rank(p) >= 0 || slices.Contains(s.Added[s.Workspace().ID], p.Title)
}

// present returns the panels of the workspace in the order of their tabs, after adding any of some that it lacks.
func (s *Panels) present(wanted []string) (panels []Panel) {
	for _, p := range s.all {
		if id := s.Workspace().ID; !s.has(p) && slices.Contains(wanted, p.Title) {
			if s.Added == nil {
				s.Added = map[string][]string{}
			}
			s.Added[id], s.fresh = append(s.Added[id], p.Title), 0
			s.reveal = append(s.reveal, p.Title) // again, once it has its tab
		}
		if s.has(p) {
			panels = append(panels, p)
		}
	}
	slices.SortStableFunc(panels, func(a, b Panel) int { return cmp.Compare(uint(s.rank(a)), uint(s.rank(b))) }) // -1 comes last
	return panels
}

// workspaceTabs shows the actions that choose a workspace, at the right of the menu bar.
func (t *Actions) workspaceTabs() {
	var tabs []kit.Segment
	chosen := 0
	for i, w := range Workspaces {
		tabs = append(tabs, kit.Segment{Label: w.Title, Tip: t.Tip(w.Action())})
		if t.Get(w.Action()).On() {
			chosen = i
		}
	}
	if kit.MenuBarTabs(&chosen, tabs...) {
		t.Do(Workspaces[chosen].Action())
	}
}

// Action returns the id of the one that goes to the workspace.
func (w Workspace) Action() string { return "workspace." + w.ID }
