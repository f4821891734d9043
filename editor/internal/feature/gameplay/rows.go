package gameplay

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/entities"
)

// prefabRows offers a class to a prefab that has none.
func (e *gameplay) prefabRows(p scene.Placed) {
	if !p.IsEntity() {
		e.classRow(p)
	}
}

// entityRows shows the class, its fields and the added keys of the object that was chosen last. A change goes to all that are chosen.
func (e *gameplay) entityRows(p scene.Placed) {
	if !p.IsEntity() {
		return
	}
	e.classRow(p)
	d := e.objects.Ahead()
	if slices.ContainsFunc(e.Selection.Objects(), func(id scene.ID) bool { o := d.Objects.Get(id); return o != nil && o.ClassName() != p.ClassName() }) {
		kit.Hint("Their classes differ.")
		return
	}
	for _, f := range d.EntityOf(p).Fields() {
		imgui.PushIDStr(f.Key)
		switch {
		case f.Type == property.LinkType:
			e.linkRows(p, f)
		case f.Free:
			e.freeRow(f)
		default:
			e.fieldRow(p, f)
		}
		if f.Fault != nil {
			kit.Wrapped(words.Sentence(f.Fault.Error()), kit.Small, kit.ColorDanger)
		}
		imgui.PopID()
	}
	e.newKeyRow(p)
	e.backLinkRows(p)
	imgui.Separator()
}

func (e *gameplay) classRow(p scene.Placed) {
	d := e.Doc.Shown()
	class, name, chip := d.Classes.Named(p.ClassName()), cmp.Or(p.ClassName(), "None"), kit.NoChip
	if class != nil {
		name = class.Title()
		_, chip = classSymbol(class, p.Kind)
	}
	kit.Row("Class")
	kit.Picker("class", name, chip, imgui.ContentRegionAvail().X, func() bool {
		picked, done := pickList(&e.query, func(query string) []sort {
			all := slices.DeleteFunc(e.classesLike(query), func(s sort) bool { return (s.kind == scene.Path) != (p.Kind == scene.Path) })
			return append(all, sort{kind: p.Kind})
		}, func(s sort) (kit.Entry, kit.Tip) {
			if s.class == nil {
				return kit.Entry{Text: "None", Icon: icons.ContentBlock, Selected: p.ClassName() == ""}, kit.Tip{}
			}
			return s.entry(s.class == class), s.tip()
		})
		if done {
			e.setClass(picked)
		}
		return done
	})
	kit.Tipped("Class", "What it is in your game. A prefab that has a class is exported as a thing of its own, and is no part of the rock.")
	if class == nil && p.ClassName() != "" {
		kit.Wrapped("The project does not declare this class.", kit.Small, kit.ColorAccent)
	}
}

func (e *gameplay) setClass(s sort) {
	d, name := e.Doc.Shown(), ""
	if s.class != nil {
		name = s.class.Name
	}
	e.objects.EditChosen("Change the class of", func(o *scene.Object) error {
		d.SetClass(o, name)
		return nil
	})
}

func (e *gameplay) removeKey(verb, key string) {
	e.objects.EditChosen(verb, func(o *scene.Object) error {
		o.Values = o.Values.Without(key)
		return nil
	})
}

func titleOf(f scene.Field) string {
	if f.Title != f.Key || f.Free {
		return f.Title
	}
	return words.Capitalised(strings.TrimSpace(strings.ReplaceAll(f.Key, "_", " ")))
}

func tipOf(f scene.Field) kit.Tip {
	return kit.Tip{Title: titleOf(f), Help: strings.TrimSpace(fmt.Sprintf("%s\nIts key is %s: %s.", f.Help, f.Key, f.Range()))}
}

func (e *gameplay) fieldRow(p scene.Placed, f scene.Field) {
	shown := f.Value
	if f.Fault != nil {
		shown = f.Default
	}
	_, own := p.Values.Lookup(f.Key)
	now := shown
	reset := kit.Resettable(own, kit.Tip{Title: "Reset", Help: "Follow the class, which has " + cmp.Or(f.Default.String(), "nothing") + "."}, func() {
		imgui.BeginGroup()
		now = control(f, shown)
		imgui.EndGroup()
		kit.Tooltip(tipOf(f))
	})
	if reset {
		e.removeKey("Reset "+f.Key+" of", f.Key)
	} else if now != shown {
		e.objects.Set(f.Property, now)
	}
}

func control(f scene.Field, v property.Value) property.Value {
	p := f.Property
	p.Title = titleOf(f)
	switch {
	case f.Options != nil:
		kit.Row(p.Title)
		kit.Picker("options", f.Options[f.Option(v)].Title, kit.NoChip, imgui.ContentRegionAvail().X, func() (done bool) {
			kit.MenuItems(func() {
				kit.Rows(len(f.Options), func(i int) {
					imgui.PushIDInt(int32(i))
					if kit.MenuItem(f.Options[i].Title, "", f.Options[i].Value == v, true) {
						v, done = f.Options[i].Value, true
					}
					imgui.PopID()
				})
			})
			return done
		})
	case f.Flags != nil:
		for i, flag := range f.Flags {
			imgui.PushIDInt(int32(i))
			kit.Row(p.Title)
			if on := v.Int()&flag.Value.Int() != 0; kit.Checkbox(flag.Title, &on) {
				v = property.Number(float64(v.Int() ^ flag.Value.Int()))
			}
			p.Title = ""
			imgui.PopID()
		}
	case p.Type == property.NumberType && (p.Min == -math.MaxFloat64 || p.Max == math.MaxFloat64):
		step := map[bool]float64{true: 1, false: 0.1}[p.Whole]
		if p.Unit != "" {
			p.Title += " (" + p.Unit + ")"
		}
		kit.Row(p.Title)
		if n := v.Number(); kit.DragNumber("##number", &n, max(p.Min, -widest), min(p.Max, widest), step) {
			v = p.Clamp(property.Number(n))
		}
	default:
		p.Min, p.Max = max(p.Min, -widest), min(p.Max, widest)
		v = inspect.Control(p, v)
	}
	return v
}

// widest is the most that a field with no limits of its own is dragged or typed to.
const widest = 1e15

var typeNames = map[property.Type]string{
	property.NumberType: "a number", property.SwitchType: "a switch", property.ColourType: "a colour", property.VectorType: "a vector", property.TextType: "text",
}

// freeRow shows a key that the user has added, as text, since what is typed decides its type.
func (e *gameplay) freeRow(f scene.Field) {
	kit.RowWithButton(f.Title)
	text := f.Value.String()
	if kit.TextField("value", &text, "Value") {
		e.objects.Set(f.Property, property.Guess(text))
	}
	// Only once the typing has ended, or “@Door” would be taken before “@Door 2” was.
	if v := e.Doc.Shown().Objects.Guess(text); imgui.IsItemDeactivatedAfterEdit() && v.Type() == property.LinkType {
		e.objects.Set(f.Property, v)
	}
	kit.Tipped(f.Title, "It is "+typeNames[f.Type]+". A number, true or false, #rrggbb and X,Y,Z are known by their look, and @ with an object's name is a link.")
	if kit.ButtonBeside(icons.NavigationClose, true, kit.Tip{Title: "Remove this field"}) {
		e.removeKey("Remove "+f.Key+" from", f.Key)
	}
}

func (e *gameplay) newKeyRow(p scene.Placed) {
	kit.RowWithButton("New field")
	kit.TextField("new key", &e.newKey, "Its name")
	entered := imgui.IsItemDeactivated() && (imgui.IsKeyDown(imgui.KeyEnter) || imgui.IsKeyPressedBool(imgui.KeyEnter))
	key := strings.TrimSpace(e.newKey)
	_, taken := p.Values.Lookup(key)
	free := key != "" && !taken && key != scene.ClassKey && e.Doc.Shown().Classes.Named(p.ClassName()).Field(key) == nil
	if clicked := kit.ButtonBeside(icons.ContentAdd, free, kit.Tip{Title: "Add this field", Help: "Any field may be added, and is exported with the object."}); clicked || entered && free {
		e.newKey = ""
		e.objects.EditChosen("Add "+key+" to", func(o *scene.Object) error {
			if _, has := o.Values.Lookup(key); !has {
				o.Values = o.Values.With(key, property.Text(""))
			}
			return nil
		})
	}
}

// mostRows is how many links of one field are listed.
const mostRows = 32

// objectEntry is a line that chooses an object when it is clicked. spare is the pixels that it leaves at its right.
func (e *gameplay) objectEntry(i int, id scene.ID, spare float32) {
	p, exists := e.objects.Ahead().Objects.Lookup(id)
	entry := kit.Entry{Text: "Gone", Icon: icons.AlertError, Ink: kit.ColorDanger}
	if exists {
		entry = e.entryOf(p)
	}
	if entry.Spare = spare; kit.ListEntry(i, entry) && exists {
		e.objects.Choose(id)
	}
}

func (e *gameplay) entryOf(p scene.Placed) kit.Entry {
	icon, ink := e.objects.Symbol(p)
	return kit.Entry{Text: cmp.Or(p.Name, p.Kind.Title), Icon: icon, Ink: ink, Dimmed: !p.Shown}
}

func (e *gameplay) linkRows(p scene.Placed, f scene.Field) {
	targets, title, button := f.Targets(), titleOf(f), imgui.FrameHeight()+kit.Px(2)
	for i, id := range targets[:min(len(targets), mostRows)] {
		imgui.PushIDInt(int32(i))
		kit.Row(title)
		e.objectEntry(0, id, button)
		if kit.ButtonBeside(icons.NavigationClose, true, kit.Tip{Title: "Remove this link"}) {
			e.setTargets(f, slices.Delete(slices.Clone(targets), i, i+1))
		}
		title = ""
		imgui.PopID()
	}
	if len(targets) > 0 && !f.Many && !f.Free {
		return
	}
	field := *f.Field
	field.Many = field.Many || f.Free
	kit.Row(title)
	kit.Picker("target", map[bool]string{true: "None", false: "Add another"}[targets == nil], kit.NoChip, imgui.ContentRegionAvail().X-button, func() bool {
		picked, done := pickList(&e.query, func(query string) []scene.Placed { return e.candidates(p, f, query) },
			func(other scene.Placed) (kit.Entry, kit.Tip) { return e.entryOf(other), kit.Tip{} })
		if done {
			e.setTargets(f, append(targets, picked.ID))
		}
		return done
	})
	kit.Tooltip(tipOf(f))
	kit.BesideControl()
	picker, picking := e.picking(f.Key)
	switch clicked := kit.IconButton(icons.ImageColorize, picking, kit.Tip{Title: "Pick it", Help: "Then click the object, in the viewport or in the outliner."}); {
	case clicked && picking:
		picker.Cancel()
	case clicked:
		e.objects.Choose(p.ID)
		e.beginPicking(p.ID, &field)
	}
}

// setTargets takes away a key that has none.
func (e *gameplay) setTargets(f scene.Field, targets []scene.ID) {
	if len(targets) == 0 {
		e.removeKey("Unlink", f.Key)
	} else {
		e.objects.Set(f.Property, property.Link(targets...))
	}
}

// candidates returns the first few hundred objects that a field could lead to, with gameplay objects first.
func (e *gameplay) candidates(of scene.Placed, f scene.Field, query string) (all []scene.Placed) {
	const most = 500
	d, has := e.Doc.Shown(), f.Targets()
	for pass, objects := range []func(func(*scene.Object) bool){d.Objects.Entities(), d.Objects.All()} {
		for o := range objects {
			if len(all) == most {
				return all
			}
			if o.IsEntity() == (pass == 0) && o.ID != of.ID && !slices.Contains(has, o.ID) && d.MayLink(f.Field, o) && matches(o.Name, query) {
				all = append(all, d.Objects.Place(o))
			}
		}
	}
	return all
}

func (e *gameplay) backLinkRows(p scene.Placed) {
	links := slices.DeleteFunc(slices.Clone(e.linksOf(p.ID)), func(l entities.Link) bool { return l.To != p.ID })
	title := "Linked from"
	imgui.PushIDStr(title)
	defer imgui.PopID()
	for i, l := range links[:min(len(links), mostRows)] {
		kit.Row(title)
		e.objectEntry(i, l.From, 0)
		title = ""
	}
}
