package inspect

import (
	"image/color"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/property"
)

// A Look is what the editor adds to a kind of object. Any part may be left out.
type Look struct {
	Icon kit.Icon
	// Symbol returns one object's icon and its colour, in place of the kind's.
	Symbol func(scene.Placed) (kit.Icon, color.NRGBA)
	// Overlay draws more of an object while it is the only one chosen.
	Overlay func(*imgui.DrawList, scene.Placed)
	// Rows follow its properties in the inspector, and stand in for those that Replaces names.
	Rows     func(scene.Placed)
	Replaces []string
	// First come before its pose, and After at the end. They show with several of the kind chosen too.
	First, After func(scene.Placed)
	Last         []string // the keys of properties that are seldom changed, whose rows come after all others
	// Turn edits its turn, in place of the three angles, and reports a change.
	Turn func(*scene.Pose) bool
	// Set returns an object with a property changed, for a kind in which more follows from that.
	Set func(p scene.Placed, key string, v property.Value) scene.Object
	// Actions are the ids of its own commands, for the inspector and its menu.
	Actions []string
	// Enter is the one of them that the Enter key or a double click runs, if any.
	Enter string
	// Add is in place of putting a new one before the surface in view.
	Add func()
}

// A Tool keeps objects chosen while it is in hand. With any other, none are.
type Tool interface {
	stage.Tool
	// Shows reports whether objects of a kind get their icons and outlines, and the gizmo.
	Shows(*scene.Kind) bool
}

// A Handler is a [Tool] that draws its objects itself, with handles of its own.
type Handler interface {
	// Handling reports that those are in use or under the pointer, so that the gizmo keeps out of their way.
	Handling() bool
}

// A Brush is a [Tool] whose every drag is a stroke. It has no gizmo, which would take those that begin near the last.
type Brush interface{ Strokes() }

func (s *Objects) brushing() bool {
	_, is := s.Stage.Tool().(Brush)
	return is
}

// Objects is the editing of objects. It is a feature that others may be given.
type Objects struct {
	feature.Env
	// ShowEntities has gameplay objects drawn whatever the tool.
	ShowEntities bool
	// Gone, if not nil, reports that a playtest has taken an object away, so that it is not drawn.
	Gone func(scene.Placed) bool
	// MoreToAdd, if not nil, ends the menu of what can be added.
	MoreToAdd func()

	looks map[*scene.Kind]Look
	state
}

// state is what belongs to one document.
type state struct {
	tool     *objectTool
	follower follower
	gizmo    stage.Gizmo
	dragFrom *scene.Document // as it was when the gizmo or a slide took hold
	dragTo   scene.Pose      // the last that the gizmo proposed
	marks    marks
	legend   legend
	extent   extent
	outliner outliner
	menuDue  bool
	refusal  error // of the last change that was proposed
}

// New returns the feature, with the look of groups.
func New(e feature.Env) *Objects {
	return &Objects{Env: e, looks: map[*scene.Kind]Look{scene.Group: {Icon: icons.FileFolder}}}
}

// Declare gives a kind its look.
func (s *Objects) Declare(k *scene.Kind, l Look) { s.looks[k] = l }

// Extend adds to the look that another feature has given a kind.
func (s *Objects) Extend(k *scene.Kind, change func(*Look)) {
	l := s.looks[k]
	change(&l)
	s.looks[k] = l
}

func (s *Objects) icon(k *scene.Kind) kit.Icon {
	if icon := s.looks[k].Icon; icon != nil {
		return icon
	}
	return icons.ImageLens
}

// Symbol returns an object's icon and its colour.
func (s *Objects) Symbol(p scene.Placed) (kit.Icon, color.NRGBA) {
	if symbol := s.looks[p.Kind].Symbol; symbol != nil {
		return symbol(p)
	}
	return s.icon(p.Kind), kit.ColorText
}

// Feature returns the outliner, the inspector, the tool and their commands.
func (s *Objects) Feature() feature.Feature {
	return feature.Feature{
		Actions: s.actions(),
		Panels: []shell.Panel{
			{Title: shell.OutlinerPanel, Place: shell.RightBottom, Rank: 1, Icon: icons.ActionList,
				Help: "The tree of all objects.", Body: s.outlinerPanel},
			{Title: shell.InspectorPanel, Place: shell.RightTop, Rank: 2, Icon: icons.ImageTune,
				Help: "The properties of the chosen objects.", Body: s.inspectorPanel},
		},
		Start: func() { s.Stage.Menu = s.askMenu },
		Reset: func() {
			s.follower.job.Stop()
			s.state = state{tool: &objectTool{Objects: s}, outliner: newOutliner(s.Doc.Current().Objects)}
			s.Stage.QuietTool = s.tool
		},
		Tick: s.tick, Overlay: s.overlay, Status: s.status, Subject: s.subject, Cancel: s.Cancel, Intercept: s.intercept,
		Jumped:        s.GiveUp,
		HoldsProposal: func() bool { return s.gizmo.Dragging || s.Busy() },
	}
}

// Tool returns the one that chooses and moves objects of any kind.
func (s *Objects) Tool() stage.Tool { return s.tool }

func (s *Objects) shows(k *scene.Kind) bool {
	t, keeps := s.Stage.Tool().(Tool)
	return keeps && t.Shows(k)
}

// Choose makes some objects the chosen ones and shows the inspector. If the tool in hand would not show them, it takes up the one that does.
func (s *Objects) Choose(ids ...scene.ID) {
	s.gizmo.Abort()
	s.Selection.Choose(ids...)
	s.refusal = nil
	chosen := s.Selection.Objects()
	if len(chosen) == 0 {
		return
	}
	if slices.ContainsFunc(chosen, func(id scene.ID) bool { return !s.shows(s.Doc.Shown().Objects.Get(id).Kind) }) {
		s.Stage.UseTool(s.tool)
	}
	s.Panels.Raise(shell.InspectorPanel)
}

func (s *Objects) tick(time.Duration) {
	if _, keeps := s.Stage.Tool().(Tool); !keeps && len(s.Selection.Objects()) > 0 {
		s.Selection.Choose()
	}
}

func (s *Objects) status() []shell.Status {
	if !s.Doc.Shown().Objects.Isolating() {
		return nil
	}
	return []shell.Status{{Text: "Objects are isolated", Colour: kit.ColorAccent,
		Help: "The others are left out of the picture and of exports. " + s.Actions.Key("object.isolate") + " brings them back."}}
}

// Cancel backs out of a drag, or else lets go of the chosen objects, and reports whether there was either.
func (s *Objects) Cancel() bool {
	switch {
	case s.gizmo.Dragging || s.Busy():
		s.GiveUp()
		s.Doc.Discard()
	case len(s.Selection.Objects()) > 0:
		s.Choose()
	default:
		return false
	}
	return true
}

// intercept has Undo give up a change that is still being stamped. That is what was done last, so the step before it stays.
func (s *Objects) intercept(a *shell.Action) bool {
	switch {
	case a.ID == "edit.undo" && (s.Busy() || s.gizmo.Dragging):
		s.Cancel()
	case a.ID == "select.all" && s.Stage.Tool() == s.tool:
		s.chooseAll()
	case a.ID == "select.none" && len(s.Selection.Objects()) > 0:
		s.Choose()
	default:
		return false
	}
	return true
}

// chosenName names the chosen objects in the label of a step.
func (s *Objects) chosenName() string { return s.nameOf(s.Selection.Objects()) }
