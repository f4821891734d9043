package gameplay

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/scene"
	"karst/scene/classes"
)

// A sort is what can be placed: a class, or else a kind without one.
type sort struct {
	class *classes.Class
	kind  *scene.Kind
}

func sortOf(c *classes.Class) sort {
	k, _ := scene.KindNamed(c.Kind) // a class has no other kinds
	return sort{c, k}
}

func (s sort) title() string {
	if s.class == nil {
		return s.kind.Title
	}
	return s.class.Title()
}

func (s sort) tip() kit.Tip {
	if s.class == nil {
		return kit.Tip{Title: s.kind.Title, Help: s.kind.Help}
	}
	const mostLetters = 400 // an FGD's may be pages
	help := []rune(s.class.Help)
	return kit.Tip{Title: s.class.Name, Help: string(help[:min(len(help), mostLetters)])}
}

func (s sort) fresh() scene.Object {
	if s.class == nil {
		return s.kind.New([3]float64{})
	}
	return scene.NewEntity(s.class, [3]float64{})
}

func (s sort) entry(chosen bool) kit.Entry {
	icon, ink := classSymbol(s.class, s.kind)
	return kit.Entry{Text: s.title(), Icon: icon, Ink: ink, Selected: chosen}
}

func matches(name, query string) bool {
	return strings.Contains(strings.ToLower(strings.ReplaceAll(name, "_", " ")), strings.ToLower(strings.ReplaceAll(strings.TrimSpace(query), "_", " ")))
}

// classesLike returns the project's classes whose names have some letters.
func (e *gameplay) classesLike(query string) (all []sort) {
	for _, c := range e.Doc.Shown().Classes.All() {
		if query == "" || matches(c.Name, query) {
			all = append(all, sortOf(c))
		}
	}
	return all
}

// fewEnough is how many lines a list has before it gets a search.
const fewEnough = 12

// pickList is the body of a popup: a search, and the lines that are left by it. It reports the one that is clicked, or the first on Enter.
func pickList[T any](query *string, find func(query string) []T, entry func(T) (kit.Entry, kit.Tip)) (picked T, done bool) {
	const width = 230 // units
	if imgui.IsWindowAppearing() {
		*query = ""
	}
	imgui.Dummy(imgui.Vec2{X: kit.Px(width)})
	kit.FocusedField(query, "Search")
	all := find(*query)
	if len(all) == 0 {
		kit.Muted("There is none.")
		return picked, false
	}
	if imgui.IsKeyPressedBool(imgui.KeyEnter) {
		return all[0], true
	}
	imgui.BeginChildStrV("lines", imgui.Vec2{X: kit.Px(width), Y: float32(min(len(all), fewEnough)) * (imgui.FrameHeight() + kit.Px(1))}, 0, 0)
	kit.Rows(len(all), func(i int) {
		line, tip := entry(all[i])
		if kit.ListEntry(i, line) {
			picked, done = all[i], true
		}
		kit.Tooltip(tip)
	})
	imgui.EndChild()
	return picked, done
}

// addMenu offers each class, which goes where the menu was opened.
func (e *gameplay) addMenu() {
	imgui.Separator()
	kit.Menu("Gameplay", func() {
		all := e.classesLike("")
		kit.Rows(len(all), func(i int) {
			imgui.PushIDInt(int32(i))
			if kit.MenuItem(all[i].title(), "", false, true) {
				e.addInView(all[i])
			}
			kit.Tooltip(all[i].tip())
			imgui.PopID()
		})
	})
}

func (e *gameplay) addInView(s sort) {
	pick, picked := e.Stage.InView()
	o := s.fresh()
	if o.Pose.At = e.Stage.Rig.Camera().Target; picked {
		o = e.placed(s, e.siteAt(pick))
	}
	e.objects.Add(o)
}

func (t *tool) Options() {
	imgui.PushIDStr(toolID)
	defer imgui.PopID()
	kit.ToolTitle("Gameplay objects")
	if len(t.Doc.Shown().Classes.All()) <= fewEnough {
		t.search = ""
	} else {
		imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
		kit.TextField("search", &t.search, "Search the classes")
	}
	all := t.classesLike(t.search)
	for _, k := range plainKinds {
		if matches(k.Name, t.search) {
			all = append(all, sort{kind: k})
		}
	}
	// Short names go two to a line, so that the shipped classes all show at once.
	columns := 2
	if slices.ContainsFunc(all, func(s sort) bool { return s.class != nil && len(s.class.Name) > len("checkpoint") }) {
		columns = 1
	}
	kit.Scrolling("classes", func() {
		next, width := t.next(), imgui.ContentRegionAvail().X/float32(columns)
		kit.Rows((len(all)+columns-1)/columns, func(row int) {
			for i := row * columns; i < min((row+1)*columns, len(all)); i++ {
				entry := all[i].entry(all[i] == next)
				if entry.Spare = width * float32(columns-1-i%columns); i%columns > 0 {
					imgui.SameLineV(0, 0)
				}
				if kit.ListEntry(i, entry) {
					t.chosen, t.extending = all[i], 0
				}
				kit.Tooltip(all[i].tip())
			}
		})
		kit.Space(6)
		kit.Hint(next.howToPlace())
		t.Actions.Button("object.link", t.Actions.Get("object.link").Icon, kit.Secondary)
		if kit.SectionV("Your game's classes", false) || t.source.failure != nil {
			t.sourceRows()
		}
	})
}

// howToPlace says what a click does with it, and what to do next.
func (s sort) howToPlace() string {
	var role classes.Role
	if s.class != nil {
		role = s.class.Role
	}
	switch {
	case role == classes.Door:
		return "Click in a passage, and the door grows to close it. Then Shift+click a key to lock it."
	case role == classes.Key:
		return "Click a floor. Then Shift+click the door that the key opens."
	case role == classes.Ladder:
		return "Click a wall, and the ladder goes from the floor to its top."
	case s.kind == scene.Path:
		return "Click each of its points, and press Enter."
	case s.kind == scene.Volume:
		return "Click a floor, or drag to give it a size."
	}
	return "Click a floor, or drag to turn it as you place it."
}
