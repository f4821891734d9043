package shell

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// The titles of the panels that one feature may reveal for another. Saved layouts refer to them.
const (
	ToolPanel        = "Tool"
	InspectorPanel   = "Inspector"
	OutlinerPanel    = "Outliner"
	PrefabsPanel     = "Prefabs"
	MaterialsPanel   = "Materials"
	LayersPanel      = "Layers"
	LookPanel        = "Look"
	BudgetPanel      = "Budget"
	CameraPanel      = "Camera"
	ViewPanel        = "View"
	MapPanel         = "Map"
	PlayabilityPanel = "Playability"
	ProblemsPanel    = "Problems"
)

// A Place is where a panel is docked until the user moves it.
type Place int

// The places.
const (
	LeftTop Place = iota
	LeftBottom
	RightTop
	RightBottom
)

// A Panel is a tab that can be docked anywhere.
type Panel struct {
	Title, Help string
	Icon        kit.Icon // it stands for the panel in a cramped window
	Place       Place
	Rank        int // tabs of one place are in this order, and the lowest is in front at first
	Body        func()
	// Special keeps it out of the first workspace until it is revealed there.
	Special bool
	// Wanted, if not nil, reports whether it has a tab for now, where the workspace does not list it.
	Wanted func() bool
}

// A Strip lies under the viewport, and is as wide as that.
type Strip struct {
	Height func(width float32) float32 // pixels; zero hides it
	Body   func()
}

// Panels is all of them.
type Panels struct {
	Hidden bool  // all are, until one is revealed
	Foot   Strip // a feature may set it
	// Added is the panels that were revealed in a workspace that lacked them, by its id.
	Added map[string][]string

	side      sidePanel
	workspace int
	fresh     int // frames for which the first tab of each place is brought to the front

	all     []Panel
	reveal  []string
	raise   []string
	inFront map[string]bool // as of the last frame
	tabs    []string        // likewise

	keep    map[string]bool // the panels that were in front when a tab came unasked
	keeping int             // frames for which they are brought back
}

// Add puts panels among the rest.
func (s *Panels) Add(panels ...Panel) {
	s.all = append(s.all, panels...)
	slices.SortStableFunc(s.all, func(a, b Panel) int { return cmp.Compare(a.Rank, b.Rank) })
}

// All returns the panels.
func (s *Panels) All() []Panel { return s.all }

// Reveal brings a panel to the front, even if all were hidden or the workspace lacks it.
func (s *Panels) Reveal(title string) { s.reveal = append(s.reveal, title) }

// Raise brings a panel to the front if another tab covers it, and leaves hidden panels hidden.
func (s *Panels) Raise(title string) { s.raise = append(s.raise, title) }

// InFront reports whether a panel was in view when the panels were last shown.
func (s *Panels) InFront(title string) bool { return s.inFront[title] }

// Dock lays out the places and the foot, which cannot be used if held, and returns the pixels that are left for the viewport.
func (s *Panels) Dock(held bool) image.Rectangle {
	var area image.Rectangle
	if kit.Cramped() {
		area = kit.NoDock()
	} else {
		area = kit.Dock(s.layout())
	}
	if s.Hidden || s.Foot.Body == nil {
		return area
	}
	if height := s.Foot.Height(float32(area.Dx())); height > 0 {
		area = kit.Foot("foot", height, func() {
			imgui.BeginDisabledV(held)
			s.Foot.Body()
			imgui.EndDisabled()
		})
	}
	return area
}

// Show lays out the panels that are in view. If held, only the Tool panel can be used.
func (s *Panels) Show(held bool) {
	reveal, raise, were := s.reveal, s.raise, s.inFront
	s.reveal, s.raise, s.inFront = nil, nil, map[string]bool{}
	s.Hidden = s.Hidden && len(reveal) == 0
	if s.Hidden {
		return
	}
	panels := slices.DeleteFunc(s.present(reveal), func(p Panel) bool { return p.Wanted != nil && !p.Wanted() && s.rank(p) < 0 })
	body := func(p Panel) {
		s.inFront[p.Title] = true
		imgui.BeginDisabledV(held && p.Title != ToolPanel)
		p.Body()
		imgui.EndDisabled()
	}
	if kit.Cramped() {
		s.side.show(s.inRailOrder(panels), reveal, raise, body)
		return
	}
	s.fresh, s.keeping = max(s.fresh-1, 0), max(s.keeping-1, 0)
	if len(reveal)+len(raise) > 0 {
		s.keeping = 0
	}
	tabs := s.tabs
	s.tabs = nil
	for _, p := range panels {
		s.tabs = append(s.tabs, p.Title)
		// ImGui brings a new tab to the front. One that nobody asked for, as when a project has notes, must not cover another.
		if p.Wanted != nil && !slices.Contains(tabs, p.Title) && !slices.Contains(slices.Concat(reveal, raise), p.Title) {
			s.keep, s.keeping = were, freshFrames
		}
		if slices.Contains(reveal, p.Title) || slices.Contains(raise, p.Title) && !were[p.Title] || s.fresh > 0 && s.rank(p) == 0 || s.keeping > 0 && s.keep[p.Title] {
			kit.BringToFront(p.Title)
		}
		id := s.Workspace().ID
		if added := slices.Index(s.Added[id], p.Title); kit.Panel(p.Title, added >= 0, func() { body(p) }) {
			s.Added[id] = slices.Delete(s.Added[id], added, added+1)
		}
	}
}

// Actions returns one that reveals each panel, but for those that come and go with their features' own.
func (s *Panels) Actions() (actions []Action) {
	for _, p := range s.all {
		if p.Wanted == nil {
			actions = append(actions, Action{
				ID: "panel." + strings.ToLower(p.Title), Title: p.Title + " panel", Help: p.Help, Icon: p.Icon, InStroke: true, Run: func() { s.Reveal(p.Title) },
			})
		}
	}
	slices.SortFunc(actions, func(a, b Action) int { return cmp.Compare(a.Title, b.Title) })
	return actions
}
