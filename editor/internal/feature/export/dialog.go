package export

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/guard"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/exchange"
)

func (e *Export) rows() {
	x := e.choices
	e.programRows()
	e.fileRow()
	changed := e.scopeRow()
	if x.scope == typedRegion {
		changed = inspect.BoxRows(&x.region) || changed
	}
	plain, details := x.format.Offers()
	if x.preset != nil {
		plain, details = x.preset.Offers()
	}
	changed = optionRows(plain, x.values, e.Doc.World().VoxelMetres) || changed
	e.blockRows()
	x.summary()
	if (len(details) > 0 || len(e.Doc.World().Layers) > 1) && kit.Fold("More options", &x.more) {
		changed = e.layerRows() || changed
		changed = optionRows(details, x.values, e.Doc.World().VoxelMetres) || changed
	}
	if changed {
		e.replan()
	}
}

const onSaveLabel = "On every save"

// fileRow has the target, and beside it whether to write it again.
func (e *Export) fileRow() {
	x := e.choices
	what, purpose := "file", shell.SaveFile
	if x.format.IsFolder() {
		what, purpose = "folder", shell.ChooseFolder
	}
	kit.Row(words.Capitalised(what))
	beside := kit.Px(34)
	if e.canRemember() {
		beside += kit.TextWidth(onSaveLabel) + kit.Px(34)
	}
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - beside)
	if kit.TextField("path", &x.Path, "Where to write it") {
		e.retarget()
	}
	imgui.SameLine()
	if kit.IconButton(icons.FileFolderOpen, false, kit.Tip{Title: "Choose the " + what}) {
		e.Dialogs.AskFile(shell.FileQuestion{
			Purpose: purpose, Title: "Export", Suggestion: x.target(), Kind: x.format.Name + " files", Extensions: exchange.Formats{x.format}.Extensions(),
		}, func(path string) {
			x.Path = path
			e.retarget()
		})
	}
	if e.canRemember() {
		imgui.SameLine()
		kit.Checkbox(onSaveLabel, &e.onSave)
		kit.Tipped(onSaveLabel, "The project remembers this export and repeats it whenever you save, so an engine that is open picks it up.")
	}
}

// programRows choose a preset or, with none, a format.
func (e *Export) programRows() {
	x, formats := e.choices, exchange.Exports()
	segments := []kit.Segment{kit.Explained("Any", "", "Choose the format and its options yourself.")}
	for _, p := range exchange.Presets {
		segments = append(segments, kit.Explained(p.Title, "", p.Help))
	}
	if chosen := 1 + slices.Index(exchange.Presets, x.preset); kit.SegmentedRow("For", &chosen, segments...) {
		e.choosePreset(slices.Concat([]*exchange.Preset{nil}, exchange.Presets)[chosen])
		e.replan()
	}
	if x.preset != nil {
		return
	}
	segments = nil
	for _, f := range formats {
		segments = append(segments, kit.Explained(f.Name, "", f.Help))
	}
	if chosen := slices.Index(formats, x.format); kit.SegmentedRow("Format", &chosen, segments...) {
		e.chooseFormat(formats[chosen])
		e.replan()
	}
}

func (e *Export) scopeRow() (changed bool) {
	x := e.choices
	var scopes []scope
	var segments []kit.Segment
	offer := func(when bool, s scope, label, help string) {
		if when {
			scopes, segments = append(scopes, s), append(segments, kit.Explained(label, "", help))
		}
	}
	endless := e.Doc.World().Endless()
	offer(!endless, wholeWorld, "All", "Every voxel.")
	offer(endless, wholeWorld, "Home and edits", "The world is endless, so the export ends at a box about its start and all that you have made.")
	offer(endless, homeRegion, "Home", "Only the region about the world's start.")
	offer(!x.edits.Empty(), allEdits, "Edits", "The box around all that you have made.")
	offer(true, typedRegion, "Region", "A box that you type.")
	offer(!e.Selection.Voxels.Empty(), selectedVoxels, "Selection", "What is selected.")
	chosen := slices.Index(scopes, x.scope)
	if changed = kit.SegmentedRow("Which part", &chosen, segments...); changed {
		x.scope = scopes[chosen]
	}
	return changed
}

func (e *Export) layerRows() (changed bool) {
	const mostRows = 5
	x, layers := e.choices, e.Doc.World().Layers
	if len(layers) < 2 {
		return false
	}
	kit.Row("Layers")
	if imgui.BeginChildStrV("layers", imgui.Vec2{Y: float32(min(len(layers), mostRows)) * imgui.FrameHeightWithSpacing()}, 0, 0) {
		for _, l := range slices.Backward(layers) {
			imgui.PushIDInt(int32(l.ID))
			if on := x.includes(l); kit.Checkbox(l.Name, &on) {
				x.overrides[l.ID], changed = on, true
			}
			imgui.PopID()
		}
	}
	imgui.EndChild()
	return changed
}

// summary shows what would be written and lost. It keeps its three rows meanwhile, so that what follows stays under the pointer.
func (x *choices) summary() {
	p := x.Plan
	imgui.Separator()
	if p == nil {
		if kit.Row("Holds"); x.planning != nil {
			kit.Progress(x.planning.Progress(), kit.Fill)
		} else {
			imgui.NewLine()
		}
		kit.ValueRow("Writes", "")
		kit.ValueRow("Loses", "")
		return
	}
	var contents, parts []string
	for _, c := range p.Contents {
		contents = append(contents, words.Counted(c.N, c.Noun))
	}
	kit.ValueRow("Holds", strings.Join(contents, ", "))
	writes := words.Counted(max(len(x.files.Writes), 1), "file")
	if p.Estimated {
		writes += ", about " + words.ByteCount(p.Bytes)
	} else if p.Bytes > 0 {
		writes += ", " + words.ByteCount(p.Bytes)
	}
	if p.Extent != "" {
		writes += ", spanning " + p.Extent
	}
	kit.ValueRow("Writes", writes)
	const mostParts = 8
	for i, summary := range p.Summaries[:min(len(p.Summaries), len(x.files.Writes), mostParts)] {
		parts = append(parts, filepath.Base(x.files.Writes[i])+": "+summary)
	}
	if len(parts) > 1 {
		kit.Tipped("The files", strings.Join(parts, "\n"))
	}
	kit.Row("Loses")
	imgui.BeginGroup()
	imgui.AlignTextToFramePadding()
	if len(p.Losses) == 0 {
		kit.Styled("Nothing", kit.Regular, kit.ColorSuccess)
	}
	const fewLosses = 2
	shown := p.Losses
	if len(shown) > fewLosses+1 && !x.allLosses {
		shown = shown[:fewLosses]
	}
	for _, loss := range shown {
		kit.Wrapped(loss, kit.Regular, kit.ColorAccent)
	}
	if rest := len(p.Losses) - len(shown); rest > 0 && kit.Button(fmt.Sprintf("Show %d more", rest), kit.Secondary) {
		x.allLosses = true
	}
	imgui.EndGroup()
}

// notice says why Export is refused, or what it destroys.
func (x *choices) notice() kit.Notice {
	var sentences []string
	switch replaced := x.files.Replaces; {
	case x.err != nil:
		return kit.Notice{Text: guard.Refusal(x.err), Ink: kit.ColorDanger}
	case len(replaced) == 1:
		sentences = append(sentences, "This replaces a file: "+fileNames(replaced)+".")
	case len(replaced) > 1:
		sentences = append(sentences, "This replaces "+fileNames(replaced)+" that are there.")
	}
	if removed := x.files.Removes; len(removed) > 0 {
		sentences = append(sentences, "It removes "+fileNames(removed)+" of an earlier export to this name.")
	}
	return kit.Notice{Text: strings.Join(sentences, " "), Ink: kit.ColorDanger}
}
