package editor

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/render/budget"
	"karst/world"
)

func budgetActions() []action {
	return []action{
		{id: "view.budget", title: "Budget", menu: "View", group: true, help: "Time, memory, lights and export size, against the project's limits.",
			run: func(e *Editor) { e.panels.reveal = budgetPanel }},
		{id: "edit.clear-history", title: "Clear the undo history…", menu: "Edit", group: true, help: "Frees its memory, and makes the project's file smaller.",
			enabled: func(e *Editor) bool { return len(e.doc.history.Steps()) > 1 }, run: (*Editor).askClearHistory},
	}
}

func (e *Editor) askClearHistory() {
	h := e.doc.history
	e.ask(&dialog{
		title:   "Clear the undo history?",
		message: fmt.Sprintf("The world stays as it is. Forgetting %s frees %s, and cannot be undone.", counted(len(h.Steps())-1, "step"), byteCount(h.Bytes())),
		answers: []answer{dismiss("Cancel", nil), danger("Clear", func() {
			cleared := *e.doc.world() // a world of its own makes this a change to save
			e.doc.history = world.NewHistory("Start", &cleared, 0)
		})},
	})
}

// A budgetRow is a line in words, which are put together only when its figures change.
type budgetRow struct {
	gauge  kit.Gauge
	advice string
}

func newBudgetRow(l *budget.Line) budgetRow {
	g := kit.Gauge{Title: l.Title, Value: float32(l.Value), Limit: float32(l.Limit), Ink: stateInk(l.State)}
	value, p99, limit := l.Group.Format(l.Value), l.Group.Format(l.P99), l.Group.Format(l.Limit)
	if l.State == budget.Unmeasured && len(l.History) == 0 {
		value, p99 = "–", "–"
	}
	switch {
	case l.Group.Timed() && l.Limit == 0:
		limit = "none"
		fallthrough
	case l.Group.Timed():
		if g.Figures, g.History = []string{value, p99, limit}, l.History; g.History == nil {
			g.History = []float32{}
		}
	case l.Limit == 0:
		g.Figures = []string{strings.TrimSpace(value + " " + l.Group.Unit())}
	default:
		g.Figures = []string{value, strings.TrimSpace("of " + strings.TrimSuffix(limit, ".0") + " " + l.Group.Unit())}
	}
	if l.State < budget.Near {
		return budgetRow{gauge: g}
	}
	// A key is for --set; here the setting is found by its title.
	return budgetRow{g, l.Verdict() + ". " + strings.Replace(l.Advice, " ("+l.Setting+")", " in Look", 1)}
}

func stateInk(s budget.State) color.NRGBA {
	return [...]color.NRGBA{budget.Near: kit.ColorAccent, budget.Over: kit.ColorDanger}[s]
}

var budgetSections = []struct {
	group budget.Group
	title string
}{
	{budget.GPU, "GPU time"}, {budget.CPU, "CPU time"}, {budget.Memory, "Memory"}, {budget.Chunks, "Chunks"}, {budget.Lights, "Lights"}, {budget.Export, "Export as .vox"},
}

func (e *Editor) budgetPanel() {
	e.budgetPresetRow()
	e.judgeBudget()
	e.budgetSummary()
	for _, section := range budgetSections {
		if !kit.Section(section.title) {
			continue
		}
		switch section.group {
		case budget.GPU:
			e.movingFramesNote()
			fallthrough
		case budget.CPU:
			kit.GaugeHeads("ms", "median", "99%", "limit")
		}
		for i := range e.budget.lines {
			if l := &e.budget.lines[i]; l.Group == section.group {
				e.budgetLine(l, &e.budget.rows[i])
			}
		}
		if section.group == budget.Export {
			e.exportNote()
		}
	}
}

func (e *Editor) budgetPresetRow() {
	b, presets := &e.doc.state.Budget, budget.Presets()
	chosen, own := slices.Index(presets, b.Preset), !b.Equal(budget.Budget{Preset: b.Preset})
	var titles []string
	for _, p := range presets {
		titles = append(titles, capitalised(p.String())+" GPU")
	}
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - imgui.FrameHeight() - imgui.CurrentStyle().ItemSpacing().X)
	if kit.Combo("preset", &chosen, titles...) {
		b.Preset = presets[chosen]
	}
	tipped("Preset", "The limits for a class of GPU. Times are this machine's own, so judge them on one of that class. Click a line to give it a limit of your own.")
	imgui.SameLine()
	imgui.BeginDisabledV(!own)
	if kit.IconButton(icons.AVReplay, false, kit.Tip{Title: "Reset all limits", Help: "Go back to the preset's."}) {
		*b = budget.Budget{Preset: b.Preset}
	}
	imgui.EndDisabled()
}

// budgetSummary counts the lines that need attention, since some may be folded away or out of sight.
func (e *Editor) budgetSummary() {
	var count [budget.Over + 1]int
	for i := range e.budget.lines {
		count[e.budget.lines[i].State]++
	}
	switch over, near := count[budget.Over], count[budget.Near]; {
	case over > 0 && near > 0:
		kit.Styled(fmt.Sprintf("%s over, and %d near", counted(over, "line"), near), kit.Small, kit.ColorDanger)
	case over > 0:
		kit.Styled(counted(over, "line")+" over budget", kit.Small, kit.ColorDanger)
	case near > 0:
		kit.Styled(counted(near, "line")+" near the limit", kit.Small, kit.ColorAccent)
	case count[budget.Unmeasured] > 0:
		kit.Styled("Not judged yet: some lines need more measuring", kit.Small, kit.ColorMuted)
	default:
		kit.Styled("Within budget", kit.Small, kit.ColorSuccess)
	}
}

// movingFramesNote says what the times are of.
func (e *Editor) movingFramesNote() {
	u := &e.budget.usage
	if u.CPU.Frames() < budget.LeastFrames {
		kit.Hint("Move the camera or sculpt: only moving frames are timed.")
		return
	}
	text := fmt.Sprintf("%s at %d×%d", counted(min(u.CPU.Frames(), budget.Window), "moving frame"), u.Size.X, u.Size.Y)
	if e.scene.view != render.Lit {
		text += ", in " + viewEntryOf(e.scene.view).title
	}
	if u.Traced != u.Size {
		text += fmt.Sprintf(", traced at %d×%d", u.Traced.X, u.Traced.Y)
	}
	if quality := e.doc.state.Look.Quality; quality.Auto && float64(u.Traced.X+1)*quality.Scale < float64(u.Size.X) {
		text += " by automatic quality"
	}
	kit.Hint(text + ".")
}

func (e *Editor) budgetLine(l *budget.Line, row *budgetRow) {
	s := &e.budget
	row.gauge.Selected = s.chosen == l.Key
	if clicked := kit.ShowGauge(l.Key, &row.gauge); clicked && row.gauge.Selected {
		s.chosen = ""
	} else if clicked {
		s.chosen = l.Key
	}
	if imgui.IsItemHovered() {
		kit.Tooltip(kit.Tip{Title: l.Title, Help: strings.TrimSpace(l.Help+" "+l.Advice) + "\nIts key is " + l.Key + ". Click to change its limit."})
	}
	if row.gauge.Selected {
		kit.Space(3)
		if l.Group.Timed() {
			kit.Graph(&row.gauge, 56)
		}
		e.limitRow(l)
	}
	if row.advice != "" { // below the field, which must not move while it is dragged
		imgui.IndentV(kit.Px(4))
		kit.Wrapped(row.advice, kit.Small, faded(row.gauge.Ink, 0.8))
		imgui.UnindentV(kit.Px(4))
	}
}

func (e *Editor) limitRow(l *budget.Line) {
	b, limit, decimals := &e.doc.state.Budget, l.Limit, 0
	if l.Group.Timed() {
		decimals = 2
	}
	imgui.PushIDStr(l.Key)
	defer imgui.PopID()
	kit.Row("Limit")
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - imgui.FrameHeight() - imgui.CurrentStyle().ItemSpacing().X)
	if kit.NumberField("limit", &limit, budget.MaxLimit, decimals, l.Group.Unit()) {
		if changed, err := b.With(l.Key, limit); !e.failed(err) {
			*b = changed
		}
	}
	tipped("Limit", "Drag, or click and type. 0 is no limit.")
	imgui.SameLine()
	imgui.BeginDisabledV(!l.Own)
	if kit.IconButton(icons.AVReplay, false, kit.Tip{Title: "Reset", Help: "Go back to the preset's limit."}) {
		*b = b.Without(l.Key)
	}
	imgui.EndDisabled()
}

// exportNote keeps the export's lines up to date while their section is open, and says how they stand.
func (e *Editor) exportNote() {
	switch x, outdated := &e.budget.export, e.measureExport(); {
	case x.job != nil:
		kit.Progress(x.job.done(), kit.Fill)
	case outdated:
		kit.Hint("Measured once editing pauses.")
	case errors.Is(x.err, context.Canceled):
		kit.Hint("Cancelled. It is measured again after the next edit.")
	case x.err != nil:
		kit.Wrapped(sentence(x.err.Error()), kit.Small, kit.ColorDanger)
	default:
		kit.Hint("With the choices of the export dialog.")
	}
}
