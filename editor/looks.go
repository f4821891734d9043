package editor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/exchange"
	"karst/render/look"
	"karst/world"
)

// lookState is what the editor knows of looks beside the document's own.
type lookState struct {
	lookFiles
	search   string
	chosen   string // the name of the look that the present one was made from
	pictures lookPictures
	wipe     *wipe
	shownRow func(key string, reset imgui.Vec2) // for tests, which must find the controls
}

func (s *lookState) close() {
	if s.watcher != nil {
		s.watcher.Close()
	}
	s.endWipe()
}

// forgetDocument drops what belongs to the last world.
func (s *lookState) forgetDocument() {
	s.endWipe()
	s.pictures.forgetRendered()
	s.chosen, s.followed, s.files, s.stale = "", "", nil, true
}

func lookActions() []action {
	return []action{
		{id: "look.name", title: "Keep this look…", menu: "View", group: true, icon: icons.ActionBookmarkBorder,
			help: "Save it in the project under a name.", run: (*Editor).askLookName},
		{id: "look.open", title: "Open a look…", menu: "View", icon: icons.FileFolderOpen,
			help: "Use a .toml file's look, and follow the file as it is saved.", run: (*Editor).askLookFile},
		{id: "look.export", title: "Write the look to a file…", menu: "View", icon: icons.FileFileDownload,
			help: "A .toml file, for other projects and for karst render.", run: (*Editor).exportLook},
		{id: "look.wipe", title: "Compare looks", menu: "View", keys: keys("Shift+K"), icon: icons.ImageCompare,
			help:    "Hold the present look to the left of a line, while you change the one to its right.",
			checked: func(e *Editor) bool { return e.looks.wipe != nil }, run: (*Editor).toggleWipe},
	}
}

// A lookEntry is a look that can be chosen.
type lookEntry struct {
	name   string
	look   look.Look
	preset bool
	file   *lookFile // nil for a preset, or one of the project's
}

func (l lookEntry) title() string {
	if l.preset {
		return choiceTitle(l.name)
	}
	return l.name
}

// allLooks lists the project's looks, then the files, then the presets.
func (e *Editor) allLooks() (all []lookEntry) {
	for _, name := range slices.Sorted(maps.Keys(e.doc.state.Looks)) {
		all = append(all, lookEntry{name: name, look: e.doc.state.Looks[name]})
	}
	for _, path := range slices.Sorted(maps.Keys(e.looks.files)) {
		all = append(all, lookEntry{name: exchange.Stem(path), look: e.looks.files[path].look, file: e.looks.files[path]})
	}
	for _, name := range look.PresetNames() {
		l, _ := look.Preset(name)
		all = append(all, lookEntry{name: name, look: l, preset: true})
	}
	return all
}

// sameLook leaves out the quality, which belongs to the machine more than to the picture.
func sameLook(a, b look.Look) bool {
	a.Quality = b.Quality
	return a == b
}

// lookTitle names the present look.
func (e *Editor) lookTitle() string {
	same, from := "", ""
	for _, entry := range e.allLooks() {
		if sameLook(entry.look, e.doc.state.Look) && (entry.file == nil || entry.file.good) && (same == "" || entry.name == e.looks.chosen) {
			same = entry.title()
		} else if entry.name == e.looks.chosen {
			from = entry.title() + ", changed"
		}
	}
	return cmp.Or(same, from, "Custom")
}

// useLook makes a look the present one. The quality stays.
func (e *Editor) useLook(entry lookEntry) {
	d := e.doc
	d.settleLooks()
	entry.look.Quality = d.state.Look.Quality
	d.state.Look, d.lookLabel = entry.look, "Look: "+entry.title()
	d.settleLooks()
	if e.looks.chosen, e.looks.followed = entry.name, ""; entry.file != nil {
		e.looks.followed = entry.file.path
	}
}

func (e *Editor) lookChooser() {
	const buttons = 2*26 + 8 // units
	kit.Picker("look", e.lookTitle(), noChip, imgui.ContentRegionAvail().X-kit.Px(buttons), func() (done bool) {
		for i, id := range []string{"look.open", "look.export"} {
			if i > 0 {
				imgui.SameLine()
			}
			if a := e.actions.byID[id]; kit.ButtonWith(a.title, a.icon, kit.Secondary, 0) {
				e.run(a)
				done = true
			}
			kit.Tooltip(e.tip(id))
		}
		kit.Space(4)
		entry, chosen := e.lookGallery(e.doc.state.Look, true)
		if chosen {
			e.useLook(entry)
		}
		return done || chosen
	})
	tipped("Look", "Choose a preset, one of the project's looks, or a file.")
	imgui.SameLine()
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(2))
	e.actionIcons(kit.IconButton, "look.name", "look.wipe")
	imgui.PopStyleVar()
}

func (e *Editor) askLookName() {
	name := e.looks.chosen
	if _, own := e.doc.state.Looks[name]; !own {
		name = e.freeLookName("Look")
	}
	fresh := true
	e.ask(&dialog{
		title: "Keep this look",
		body: func() {
			kit.Row("Name")
			if fresh {
				imgui.SetKeyboardFocusHere()
			}
			kit.TextField("name", &name, "")
			fresh = fresh && !imgui.IsItemActive()
		},
		notice: func() kit.Notice {
			if _, taken := e.doc.state.Looks[strings.TrimSpace(name)]; taken {
				return kit.Notice{Text: "It replaces the project's look of that name.", Ink: kit.ColorAccent}
			}
			return kit.Notice{}
		},
		blocked: func() bool { return strings.TrimSpace(name) == "" },
		answers: []answer{dismiss("Cancel", nil), primary("Keep", func() { e.keepLook(strings.TrimSpace(name)) })},
	})
}

// freeLookName returns a name that no look has: the one wished for, or that with a number.
func (e *Editor) freeLookName(wish string) string {
	name, all := wish, e.allLooks()
	for n := 2; slices.ContainsFunc(all, func(l lookEntry) bool { return l.name == name }); n++ {
		name = fmt.Sprint(wish, " ", n)
	}
	return name
}

func (e *Editor) keepLook(name string) {
	e.doc.nameLook(name, e.doc.state.Look)
	e.doc.lookLabel, e.looks.chosen = "Look: keep "+name, name
}

func (e *Editor) forgetLook(name string) {
	delete(e.doc.state.Looks, name)
	for i, c := range e.doc.state.Cameras {
		if c.Look == name {
			e.doc.carryLook(i, "")
		}
	}
	e.doc.lookLabel = "Look: forget " + name
}

// goTo moves to a bookmark, and takes the look that it carries.
func (e *Editor) goTo(c world.Camera) {
	if e.scene.rig.Set(c); c.Look == "" {
		return
	}
	if l, err := e.doc.state.NamedLook(c.Look); !e.failed(err) {
		_, own := e.doc.state.Looks[c.Look]
		e.useLook(lookEntry{name: c.Look, look: l, preset: !own})
	}
}

// cameraLookButton makes a bookmark carry the present look, or stop carrying one.
func (e *Editor) cameraLookButton(camera int) {
	c := e.doc.state.Cameras[camera]
	tip := kit.Tip{Title: "Carry the present look", Help: "Going to this camera, or rendering from it, then brings the look back."}
	if c.Look != "" {
		tip = kit.Tip{Title: "Carries a look", Help: "It is “" + c.Look + "”. Click to part them."}
	}
	if kit.IconButton(icons.ImageTonality, c.Look != "", tip) {
		e.toggleCameraLook(camera)
	}
}

func (e *Editor) toggleCameraLook(camera int) {
	c, name := e.doc.state.Cameras[camera], ""
	if c.Look == "" {
		// A file may be gone tomorrow, so its look is copied into the project.
		all := e.allLooks()
		if i := slices.IndexFunc(all, func(l lookEntry) bool {
			named, err := e.doc.state.NamedLook(l.name)
			return l.file == nil && err == nil && sameLook(named, e.doc.state.Look)
		}); i >= 0 {
			name = all[i].name
		} else {
			name = e.freeLookName(cmp.Or(c.Name, "Look"))
			e.keepLook(name)
		}
	}
	e.doc.carryLook(camera, name)
	e.doc.lookLabel = "Look: camera " + c.Name
}
