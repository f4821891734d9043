package looks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/render/look"
	"karst/scene"
)

// An entry is a look that can be chosen.
type entry struct {
	name   string
	look   look.Look
	preset bool
	file   *lookFile // nil for a preset, or one of the project's
}

func (l entry) title() string {
	if l.preset {
		return inspect.ChoiceTitle(l.name)
	}
	return l.name
}

// entries lists the project's looks, then the files, then the presets.
func (e *Looks) entries() (all []entry) {
	named := e.Doc.Shown().Looks
	for _, name := range slices.Sorted(maps.Keys(named)) {
		all = append(all, entry{name: name, look: named[name]})
	}
	for _, path := range slices.Sorted(maps.Keys(e.library.files)) {
		all = append(all, e.library.files[path].entry())
	}
	for _, name := range look.PresetNames() {
		l, _ := look.Preset(name)
		all = append(all, entry{name: name, look: l, preset: true})
	}
	return all
}

// title names the present look.
func (e *Looks) title() string {
	same, from, present := "", "", e.present()
	for _, each := range e.entries() {
		if (each.file == nil || each.file.good) && (same == "" || each.name == e.chosen) && e.Doc.Shown().SameLook(each.look, present) {
			same = each.title()
		} else if each.name == e.chosen {
			from = each.title() + ", changed"
		}
	}
	return cmp.Or(same, from, "Custom")
}

// use makes a look the present one, in one step with the files that a look file names.
func (e *Looks) use(chosen entry) {
	e.choices++
	if chosen.file == nil {
		e.library.followed = ""
		e.commit(chosen)
		return
	}
	choice := e.choices
	e.library.followed = chosen.file.path
	e.carry(chosen.look, func(carried look.Look, _ error) { // the panel names what could not be read
		if choice == e.choices {
			chosen.look = carried
			e.commit(chosen)
		}
	})
}

// commit makes a step of a look. The quality stays.
func (e *Looks) commit(chosen entry) {
	e.Doc.Settle()
	chosen.look.Quality = e.present().Quality
	d, err := e.Doc.Current().WithLook(e.Doc.Current().Keyed(chosen.look))
	if e.Notices.Failed(err) {
		return
	}
	label := "Look: " + chosen.title()
	if e.Doc.Proposing() { // a brush is still at work, and its proposal must stay
		e.Doc.ProposeSettings(label, func(s *scene.Settings) { s.Look = d.Look })
	} else {
		e.Doc.Commit(label, d)
	}
	e.clock.take(d.Look)
	e.chosen = chosen.name
}

// UseNamed makes the project's look of a name, or else the preset, the present one, as a step.
func (e *Looks) UseNamed(name string) {
	d := e.Doc.Shown()
	if l, err := d.NamedLook(name); !e.Notices.Failed(err) {
		_, own := d.Looks[name]
		e.use(entry{name: name, look: l, preset: !own})
	}
}

// NameOfPresent returns the name of a look of the project, or a preset, that equals the present look. If there is none,
// it adds one to the document's proposal, called wanted or that with a number. So a change that is then made
// to the shown document is one step with it.
func (e *Looks) NameOfPresent(wanted string) string {
	for _, each := range e.entries() {
		// A file may be gone tomorrow, so its look is copied into the project.
		if named, err := e.Doc.Shown().NamedLook(each.name); each.file == nil && err == nil && e.Doc.Shown().SameLook(named, e.present()) {
			return each.name
		}
	}
	name := e.freeName(cmp.Or(wanted, "Look"))
	e.keep(name)
	return name
}

// freeName returns a name that no look has: the one wanted, or that with a number.
func (e *Looks) freeName(wanted string) string {
	name, all := wanted, e.entries()
	for n := 2; slices.ContainsFunc(all, func(l entry) bool { return l.name == name }); n++ {
		name = fmt.Sprint(wanted, " ", n)
	}
	return name
}

func (e *Looks) keep(name string) {
	e.Doc.SettleSettings()
	e.Doc.Propose("Look: keep "+name, e.Doc.Shown().WithSettings(func(s *scene.Settings) { s.Looks[name] = e.present() }))
	e.chosen = name
}

// forget takes a look out of the project, and parts the cameras from it.
func (e *Looks) forget(name string) {
	e.Doc.Settle()
	if d, err := e.Doc.Shown().WithoutLook(name); !e.Notices.Failed(err) {
		e.Doc.Propose("Look: forget "+name, d)
	}
}

func (e *Looks) askName() {
	name := e.chosen
	if _, own := e.Doc.Shown().Looks[name]; !own {
		name = e.freeName("Look")
	}
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Keep this look",
		Body:  kit.NameRow(&name, ""),
		Notice: func() kit.Notice {
			if _, taken := e.Doc.Shown().Looks[strings.TrimSpace(name)]; taken {
				return kit.Notice{Text: "It replaces the project's look of that name.", Ink: kit.ColorAccent}
			}
			return kit.Notice{}
		},
		Blocked: func() bool { return strings.TrimSpace(name) == "" },
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary("Keep", func() { e.keep(strings.TrimSpace(name)) })},
	})
}
