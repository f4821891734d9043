package editor

import (
	"cmp"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/render/look"
	"karst/scene/property"
)

var lookSections = look.Sections()

// lookPanel has a control for every setting of the look.
func (e *Editor) lookPanel() {
	e.lookChooser()
	e.qualityRow()
	for _, problem := range e.lookProblems() {
		kit.Wrapped(problem, kit.Small, kit.ColorDanger)
	}
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
	kit.TextField("search", &e.looks.search, "Search the settings")
	kit.Scrolling("settings", func() {
		if words := strings.Fields(strings.ToLower(e.looks.search)); len(words) > 0 {
			e.foundSettings(words)
			return
		}
		for i, section := range lookSections {
			if kit.SectionV(section.Title, i == 0) {
				e.sectionRows(section)
			}
		}
	})
}

func (e *Editor) sectionRows(section look.Section) {
	switch section.Title {
	case "Exposure":
		e.exposureScopes()
	case "Sky":
		e.clockRow()
	case "Focus":
		e.focusButton()
	}
	for _, s := range section.Settings {
		e.settingRow(s)
	}
}

// foundSettings shows the settings that have all of the words in their name or, failing that, in their help.
func (e *Editor) foundSettings(words []string) {
	for _, inHelp := range []bool{false, true} {
		found := false
		for _, section := range lookSections {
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

// lookProblems returns what is wrong with the look's file, and with those that the look names.
func (e *Editor) lookProblems() (sentences []string) {
	if f := e.looks.files[e.looks.followed]; f != nil && f.err != nil {
		sentences = append(sentences, f.problem()+" The last good look stays.")
	}
	for _, err := range e.scene.status.Problems {
		sentences = append(sentences, err.Error())
	}
	return sentences
}

func (e *Editor) qualityRow() {
	var presets []look.Quality
	var titles []string
	for _, name := range look.QualityNames() {
		q, _ := look.QualityPreset(name)
		presets, titles = append(presets, q), append(titles, capitalised(name))
	}
	chosen := slices.Index(presets, e.doc.state.Look.Quality)
	if chosen < 0 {
		chosen, titles = len(titles), append(titles, "Custom")
	}
	imgui.BeginGroup()
	if kit.ComboRow("Quality", &chosen, titles...) && chosen < len(presets) {
		e.doc.state.Look.Quality, e.doc.lookLabel = presets[chosen], "Look: "+titles[chosen]+" quality"
	}
	imgui.EndGroup()
	tipped("Quality", "Trades the moving picture against speed. Choosing a look leaves it alone.")
}

// settingRow shows a setting's control, with its tip and its reset.
func (e *Editor) settingRow(s property.Field[look.Look]) {
	l, original := &e.doc.state.Look, s.Format(s.Default)
	imgui.PushIDStr(s.Key)
	defer imgui.PopID()
	unmet := l.Unmet(s.Property)
	tip := kit.Tip{Title: s.Title, Help: s.Help + "\nIts key is " + s.Key + ": " + s.Range() + "."}
	if unmet != "" {
		tip.Help += "\nIt has no effect now. It needs " + unmet + "."
	}
	reset := kit.Resettable(s.Text(l) != original, kit.Tip{Title: "Reset", Help: "Back to " + cmp.Or(original, "none") + "."}, func() {
		imgui.BeginGroup()
		kit.Dimmed(unmet != "", func() {
			if text, changed := e.settingControl(s); changed {
				if e.failed(l.Set(s.Key, text)); s.Key == "exposure.lock" {
					e.holdMeter()
				}
			}
		})
		imgui.EndGroup()
		kit.Tooltip(tip)
	})
	if reset {
		e.failed(l.Set(s.Key, original))
	}
	if e.looks.shownRow != nil {
		e.looks.shownRow(s.Key, imgui.ItemRectMin())
	}
}

// settingControl shows the control that suits a setting's kind, and returns a new value as text.
func (e *Editor) settingControl(s property.Field[look.Look]) (text string, changed bool) {
	now := s.Get(&e.doc.state.Look)
	switch s.Type {
	case property.SwitchType:
		on := now.On()
		changed = kit.CheckRow(s.Title, &on)
		return strconv.FormatBool(on), changed
	case property.ChoiceType:
		chosen, titles := now.Int(), make([]string, len(s.Choices))
		for i, choice := range s.Choices {
			titles[i] = choiceTitle(choice)
		}
		changed = kit.ComboRow(s.Title, &chosen, titles...)
		return s.Choices[chosen], changed
	case property.ColourType:
		rgb := now.Colour()
		c := color.NRGBA{rgb[0], rgb[1], rgb[2], 255}
		changed = kit.ColorRow(s.Title, &c)
		return property.Colour{c.R, c.G, c.B}.String(), changed
	case property.TextType:
		e.toolbox.fog.volumesRow(s.Title)
		return "", false
	case property.FileType:
		e.fileRow(s)
		return "", false
	}
	value, r := float32(now.Number()), sliderRange(s.Property)
	changed = kit.SliderRow(s.Title, &value, r)
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(value), 'f', r.Decimals, 32), 64)
	return strconv.FormatFloat(min(max(rounded, s.Min), s.Max), 'f', -1, 64), changed
}

func choiceTitle(choice string) string {
	if title, special := map[string]string{"agx": "AgX", "aces": "ACES", "pbr-neutral": "PBR Neutral"}[choice]; special {
		return title
	}
	return capitalised(strings.ReplaceAll(choice, "-", " "))
}

// sliderRange gives a slider enough decimals for a hundred steps or more.
func sliderRange(s property.Property) kit.Range {
	r := kit.Range{Min: float32(s.Min), Max: float32(s.SliderMax()), Limit: float32(s.Max), Unit: strings.Replace(s.Unit, "degrees", "°", 1)}
	if s.Min == -s.Max {
		r.Min = -r.Max
	}
	span := s.SliderMax() - float64(r.Min)
	if r.Log = s.Min > 0 && s.SliderMax() >= 50*s.Min; r.Log {
		span = 50 * s.Min
	}
	if !s.Whole {
		r.Decimals = max(int(math.Ceil(math.Log10(100/span))), 0)
	}
	if !s.Whole && span <= 24 {
		r.Decimals = max(r.Decimals, 2)
	}
	return r
}

func (e *Editor) fileRow(s property.Field[look.Look]) {
	path, name := s.Text(&e.doc.state.Look), "Choose…"
	if path != "" {
		name = filepath.Base(path)
	}
	kit.Row(s.Title)
	if kit.ButtonWith(name, icons.FileFolderOpen, kit.Secondary, kit.Fill) {
		e.askFile(FileQuestion{OpenFile, s.Title, cmp.Or(path, filepath.Dir(e.doc.beside(""))), s.Title + " files", s.Extensions}, func(chosen string) {
			e.failed(e.doc.state.Look.SetGiven(s.Key, chosen))
		})
	}
}
