package budget

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/render"
	"karst/render/budget"
	"karst/render/gpu"
	"karst/scene"
)

// A row is a line in words, which are put together only when its figures change.
type row struct {
	gauge  kit.Gauge
	advice string
}

func newRow(l *budget.Line) row {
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
		return row{gauge: g}
	}
	// A key is for --set; here the setting is found by its title.
	return row{g, strings.TrimSpace(l.Verdict() + ". " + strings.Replace(l.Advice, " ("+l.Setting+")", " in Look", 1))}
}

func stateInk(s budget.State) color.NRGBA {
	return [...]color.NRGBA{budget.Near: kit.ColorAccent, budget.Over: kit.ColorDanger}[s]
}

var sections = []struct {
	group budget.Group
	title string
}{
	{budget.GPU, "GPU time"}, {budget.CPU, "CPU time"}, {budget.Memory, "Memory"}, {budget.Chunks, "Chunks"}, {budget.Lights, "Lights"}, {budget.Export, "Export as .vox"},
}

func (e *meter) propose(what string, b budget.Budget) {
	e.Doc.ProposeSettings("Budget: "+what, func(s *scene.Settings) { s.Budget = b })
}

// ownLimits names the limit that a budget has of its own, or counts them.
func ownLimits(b budget.Budget) string {
	keys := slices.Collect(maps.Keys(maps.Collect(b.Own())))
	if len(keys) == 1 {
		return keys[0]
	}
	return words.Counted(len(keys), "limit")
}

func (e *meter) panel() {
	if e.Stage.Picture.Renderer == nil {
		kit.Hint("There is no GPU to measure.")
		return
	}
	e.presetRow()
	if e.calibration == nil {
		e.calibration, e.Stage.Restless = render.NewCalibration(e.Stage.Picture.GPU()), true
	}
	e.judge()
	e.summary()
	for _, section := range sections {
		if !kit.Section(section.title) {
			continue
		}
		switch section.group {
		case budget.GPU:
			e.timesRow()
			e.movingFramesNote()
			unit := "ms"
			if e.projecting() {
				unit = "projected ms"
			}
			kit.GaugeHeads(unit, "median", "99%", "limit")
		case budget.CPU:
			kit.GaugeHeads("ms", "median", "99%", "limit")
		}
		for i := range e.lines {
			if l := &e.lines[i]; l.Group == section.group {
				e.line(l, &e.rows[i])
			}
		}
		if section.group == budget.Export {
			e.exportNote()
		}
	}
}

func (e *meter) presetRow() {
	b, presets := e.Doc.Shown().Budget, budget.Presets()
	chosen, own := slices.Index(presets, b.Preset), !b.Equal(budget.Budget{Preset: b.Preset})
	var titles []string
	for _, p := range presets {
		titles = append(titles, words.Capitalised(p.String())+" GPU")
	}
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - imgui.FrameHeight() - imgui.CurrentStyle().ItemSpacing().X)
	if kit.Combo("preset", &chosen, titles...) {
		b.Preset = presets[chosen]
		e.propose(b.Preset.String(), b)
	}
	kit.Tipped("Preset", "The limits for a class of GPU. The GPU's times are projected to a "+b.Preset.Card().Name+". Click a line to give it a limit of your own.")
	imgui.SameLine()
	if kit.IconButtonIf(own, icons.AVReplay, kit.Tip{Title: "Reset all limits", Help: "Go back to the preset's."}) {
		e.propose(ownLimits(b), budget.Budget{Preset: b.Preset})
	}
}

// summary counts the lines that need attention, since some may be folded away or out of sight.
func (e *meter) summary() {
	var count [budget.Over + 1]int
	for i := range e.lines {
		count[e.lines[i].State]++
	}
	switch over, near := count[budget.Over], count[budget.Near]; {
	case over > 0 && near > 0:
		kit.Styled(fmt.Sprintf("%s over, and %d near", words.Counted(over, "line"), near), kit.Small, kit.ColorDanger)
	case over > 0:
		kit.Styled(words.Counted(over, "line")+" over budget", kit.Small, kit.ColorDanger)
	case near > 0:
		kit.Styled(words.Counted(near, "line")+" near the limit", kit.Small, kit.ColorAccent)
	case count[budget.Unmeasured] > 0:
		kit.Wrapped("Not judged yet: some lines need more measuring.", kit.Small, kit.ColorMuted)
	default:
		kit.Styled("Within budget", kit.Small, kit.ColorSuccess)
	}
}

func (e *meter) timesRow() {
	chosen, card := 0, e.Doc.Shown().Budget.Preset.Card().Name
	if e.ownTimes {
		chosen = 1
	}
	if kit.Segmented("times", &chosen, kit.Fill,
		kit.Segment{Label: "Projected", Tip: kit.Tip{Title: "Projected", Help: "An estimate for a " + card + ", from this GPU's speed at a short test and that one's published speed."}},
		kit.Segment{Label: "This GPU", Tip: kit.Tip{Title: "This GPU", Help: "The times as they were measured here."}}) {
		e.ownTimes, e.judgedAt = chosen == 1, time.Time{}
	}
	if e.speedErr != nil && !e.ownTimes {
		kit.Wrapped("These are this GPU's times, as its speed could not be measured. "+words.Sentence(e.speedErr.Error()), kit.Small, kit.ColorDanger)
	}
}

// projectionNote answers whether the picture would run on the preset's card.
func (e *meter) projectionNote(frames string) {
	if e.speed == 0 {
		kit.Hint("Measuring this GPU's speed…")
		return
	}
	text := "An estimate for a " + e.judged.Preset.Card().Name + ", from " + frames + "."
	if frame := &e.lines[0]; frame.Value > 0 {
		text = fmt.Sprintf("About %s frames a second on a %s, projected from %s.", strconv.FormatFloat(twoDigits(1000/frame.Value), 'f', -1, 64), e.judged.Preset.Card().Name, frames)
	}
	if e.Stage.Picture.Device().Kind == gpu.Software {
		text += " With no GPU here, that is rough."
	}
	kit.Hint(text)
}

func twoDigits(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64)
	return rounded
}

// movingFramesNote says what the times are of.
func (e *meter) movingFramesNote() {
	u := &e.usage
	if u.CPU.Frames() < budget.LeastFrames {
		kit.Hint("Move the camera or sculpt: only moving frames are timed.")
		return
	}
	text := fmt.Sprintf("%s at %d×%d", words.Counted(min(u.CPU.Frames(), budget.Window), "moving frame"), u.Size.X, u.Size.Y)
	if e.Stage.View != render.Lit {
		text += ", in the " + e.Stage.View.String() + " view"
	}
	if e.projecting() {
		e.projectionNote(text)
		return
	}
	if u.Traced != u.Size {
		text += fmt.Sprintf(", traced at %d×%d", u.Traced.X, u.Traced.Y)
	}
	if quality := e.Stage.Look().Quality; quality.Auto && float64(u.Traced.X+1)*quality.Scale < float64(u.Size.X) {
		text += " by automatic quality"
	}
	kit.Hint(text + ".")
}

func (e *meter) line(l *budget.Line, r *row) {
	s := &e.figures
	r.gauge.Selected = s.chosen == l.Key
	if clicked := kit.ShowGauge(l.Key, &r.gauge); clicked && r.gauge.Selected {
		s.chosen = ""
	} else if clicked {
		s.chosen = l.Key
	}
	if imgui.IsItemHovered() {
		kit.Tooltip(kit.Tip{Title: l.Title, Help: strings.TrimSpace(l.Help+" "+l.Advice) + "\nIts key is " + l.Key + ". Click to change its limit."})
	}
	if r.gauge.Selected {
		kit.Space(3)
		if l.Group.Timed() {
			kit.Graph(&r.gauge, 56)
		}
		e.limitRow(l)
	}
	if r.advice != "" { // below the field, which must not move while it is dragged
		imgui.IndentV(kit.Px(4))
		kit.Wrapped(r.advice, kit.Small, kit.Faded(r.gauge.Ink, 0.8))
		imgui.UnindentV(kit.Px(4))
	}
}

func (e *meter) limitRow(l *budget.Line) {
	b, limit, decimals := e.Doc.Shown().Budget, l.Limit, 0
	if l.Group.Timed() {
		decimals = 2
	}
	imgui.PushIDStr(l.Key)
	defer imgui.PopID()
	kit.RowWithButton("Limit")
	if kit.NumberField("limit", &limit, budget.MaxLimit, decimals, l.Group.Unit()) {
		if changed, err := b.With(l.Key, limit); !e.Notices.Failed(err) {
			e.propose(l.Key, changed)
		}
	}
	kit.Tipped("Limit", "Drag, or click and type. 0 is no limit.")
	if kit.ButtonBeside(icons.AVReplay, l.Own, kit.Tip{Title: "Reset", Help: "Go back to the preset's limit."}) {
		e.propose(l.Key, b.Without(l.Key))
	}
}

// exportNote keeps the export's lines up to date while their section is open, and says how they stand.
func (e *meter) exportNote() {
	switch x, outdated := &e.export, e.measureExport(); {
	case x.job != nil:
		kit.Progress(x.job.Progress(), kit.Fill)
	case outdated:
		kit.Hint("Measured once editing pauses.")
	case errors.Is(x.err, context.Canceled):
		kit.Hint("Cancelled. It is measured again after the next edit.")
	case x.err != nil:
		kit.Wrapped(words.Sentence(x.err.Error()), kit.Small, kit.ColorDanger)
	default:
		kit.Hint("With the choices of the export dialog.")
	}
}
