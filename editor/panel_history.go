package editor

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
)

// stepIcons goes by the first word of a step's label.
var stepIcons = map[string]kit.Icon{
	"Add": kit.IconAdd, "Erase": kit.IconErase, "Paint": icons.ImageBrush, "Place": icons.MapsAddLocation, "Scatter": icons.ImageGrain,
	"Dig": kit.IconDig, "Fill": icons.EditorFormatColorFill, "Paste": icons.ContentContentPaste, "Duplicate": icons.ContentContentCopy,
	"Move": icons.ActionOpenWith, "Import": icons.FileFolderOpen, "Hide": icons.ActionVisibilityOff, "Show": icons.ActionVisibility,
	"Replace": icons.ActionFindReplace, "Smooth": kit.IconSmooth, "Roughen": kit.IconRoughen, "Flatten": kit.IconFlatten, "Inflate": kit.IconInflate,
	"Budget:": icons.EditorInsertChart, "Look:": icons.ImageTonality, "Erode": kit.IconErode, "Extrude": kit.IconExtrude, "Flood": icons.EditorFormatColorFill,
}

func (e *Editor) historyPanel() {
	steps, at := e.doc.history.Steps(), e.doc.history.At()
	top := imgui.CursorPosY()
	rows(len(steps), func(i int) {
		word, _, _ := strings.Cut(steps[i].Label, " ")
		entry := kit.Entry{Text: steps[i].Label, Icon: stepIcons[word], Selected: i == at, Dimmed: i > at}
		if i == 0 {
			entry.Icon = icons.ContentFlag
		} else if entry.Icon == nil {
			entry.Icon = icons.EditorModeEdit
		}
		if kit.ListEntry(i, entry) {
			e.jump(i)
			e.panels.historyAt = i
		}
	})
	if e.panels.historyAt != at && e.doc.history.At() == at {
		e.panels.historyAt = at
		y := top + (imgui.CursorPosY()-top)*(float32(at)+0.5)/float32(len(steps))
		imgui.SetScrollYFloat(max(y-0.7*imgui.WindowHeight(), 0))
	}
}
