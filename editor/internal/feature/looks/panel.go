package looks

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/animate"
)

var sections = look.Sections()

// panel has a control for every setting of the look.
func (e *Looks) panel() {
	e.chooser()
	for _, problem := range e.problems() {
		kit.Wrapped(problem, kit.Small, kit.ColorDanger)
	}
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
	kit.TextField("search", &e.search, "Search the settings")
	kit.Scrolling("settings", func() {
		if words := strings.Fields(strings.ToLower(e.search)); len(words) > 0 {
			e.foundSettings(words)
			return
		}
		if len(e.missing()) > 0 { // what needs mending comes first
			e.fileRows()
			imgui.Separator()
			e.firstRows()
		} else {
			e.firstRows()
			e.fileRows()
		}
		for _, section := range sections {
			if kit.SectionV(section.Title, false) {
				e.sectionRows(section)
			}
		}
	})
}

func (e *Looks) sectionRows(section look.Section) {
	switch section.Title {
	case "Exposure":
		e.exposureScopes()
	case "Sky":
		e.clockRow()
	case "Focus":
		e.focusButton()
	case "Quality":
		e.qualityRow()
	}
	for _, s := range section.Settings {
		e.settingRow(s)
	}
	if section.Title == "Weather" {
		e.windRow()
	}
}

// foundSettings shows the settings that have all of the words in their name or, failing that, in their help.
func (e *Looks) foundSettings(words []string) {
	for _, inHelp := range []bool{false, true} {
		found := false
		for _, section := range sections {
			matching := slices.DeleteFunc(slices.Clone(section.Settings), func(s property.Field[look.Look]) bool {
				text := section.Title + " " + s.Title + " " + s.Key
				if inHelp {
					text += " " + s.Help + " " + strings.Join(s.Choices, " ")
				}
				text = strings.ToLower(text)
				return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
			})
			if len(matching) > 0 {
				found = true
				kit.Styled(section.Title, kit.Medium, kit.ColorText)
			}
			for _, s := range matching {
				e.settingRow(s)
			}
		}
		if found {
			return
		}
	}
	kit.Hint("No setting has those words.")
}

// problems returns what is wrong with the look's file, and with those that the look names.
func (e *Looks) problems() (sentences []string) {
	if f := e.library.files[e.library.followed]; f != nil && f.err != nil {
		sentences = append(sentences, f.problem()+" The last good look stays.")
	}
	for _, err := range e.Stage.Picture.Status.Problems {
		sentences = append(sentences, err.Error())
	}
	return sentences
}

func (e *Looks) qualityRow() {
	var presets []look.Quality
	var titles []string
	for _, name := range look.QualityNames() {
		q, _ := look.QualityPreset(name)
		presets, titles = append(presets, q), append(titles, words.Capitalised(name))
	}
	imgui.BeginGroup()
	if chosen, changed := kit.PresetRow("Preset", slices.Index(presets, e.present().Quality), titles...); changed {
		e.change(titles[chosen]+" quality", func(l *look.Look) { l.Quality = presets[chosen] })
	}
	imgui.EndGroup()
	kit.Tipped("Quality", "Trades the moving picture against speed. Choosing a look leaves it alone.")
}

// settingRow shows a setting's control, with the button that keys it.
func (e *Looks) settingRow(s property.Field[look.Look]) {
	if d := e.Doc.Shown(); !inspect.KeyedRow(s.Property, d.LookTracks.Of(s.Key), d.Objects.Frame(), func() { e.settingControl(s) }) {
		return
	}
	e.stopDay()
	label, work := inspect.ToggleKey(e.Doc.Shown(), settingName(s.Key), animate.Lane{Property: s.Key})
	if d, err := work(context.Background(), e.Doc.Shown()); !e.Notices.Failed(err) {
		e.Doc.ProposeSettings(label, func(settings *scene.Settings) { *settings = *d.Settings })
	}
}

// settingControl has the setting's tip and its reset.
func (e *Looks) settingControl(s property.Field[look.Look]) {
	l := e.present()
	was := s.Get(&l)
	now, changed := inspect.ResetRow(s.Property, was, l.Unmet(s.Property), func() property.Value {
		switch s.Type {
		case property.TextType:
			e.volumesRow(s.Title)
		case property.FileType:
			inspect.FileRow(e.Env, s.Property, was.File().Path, func(path string) { e.chooseFile(s.Key, path) })
		default:
			return inspect.Control(s.Property, was)
		}
		return was
	})
	if changed {
		e.change(settingName(s.Key), func(l *look.Look) {
			e.Notices.Failed(s.Set(l, now))
			if s.Key == "exposure.lock" {
				e.holdMeter(&l.Exposure)
			}
		})
	}
}

// settingName returns what a step calls the setting with a key.
func settingName(key string) string {
	for _, section := range sections {
		for _, s := range section.Settings {
			if s.Key == key && s.Title != section.Title {
				return section.Title + ", " + s.Title
			}
		}
	}
	return look.Settings.Only(key)[0].Title
}

// volumesRow counts the fog volumes, which are objects, and leads to their tool.
func (e *Looks) volumesRow(title string) {
	kit.Row(title)
	if kit.ButtonWith(fmt.Sprintf("%d placed…", e.Doc.Shown().Objects.Count(scene.Fog)), icons.ImageWBCloudy, kit.Secondary, kit.Fill) {
		e.Actions.Do("tool.fog")
	}
}

func (e *Looks) chooser() {
	const buttons = 2*26 + 8 // units
	kit.Picker("look", e.title(), kit.NoChip, imgui.ContentRegionAvail().X-kit.Px(buttons), func() (done bool) {
		for i, id := range []string{"look.open", "look.export"} {
			if i > 0 {
				imgui.SameLine()
			}
			if a := e.Actions.Get(id); kit.ButtonWith(a.Title, a.Icon, kit.Secondary, 0) {
				e.Actions.Run(a)
				done = true
			}
			kit.Tooltip(e.Actions.Tip(id))
		}
		kit.Space(4)
		clicked, ok := e.gallery(e.present(), true)
		if ok {
			e.use(clicked)
		}
		return done || ok
	})
	kit.Tipped("Look", "Choose a preset, one of the project's looks, or a file.")
	imgui.SameLine()
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(2))
	e.Actions.Icons(kit.IconButton, "look.name", "look.wipe")
	imgui.PopStyleVar()
}
