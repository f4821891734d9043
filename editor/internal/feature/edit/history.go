package edit

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
)

// stepIcons goes by the first word of a step's label.
var stepIcons = map[string]kit.Icon{
	"Add": kit.IconAdd, "Erase": kit.IconErase, "Paint": icons.ImageBrush, "Place": icons.MapsAddLocation, "Scatter": icons.ImageGrain,
	"Dig": kit.IconDig, "Fill": icons.EditorFormatColorFill, "Paste": icons.ContentContentPaste, "Duplicate": icons.ContentContentCopy,
	"Delete": icons.ActionDelete, "Group": icons.FileFolder, "Lock": icons.ActionLock, "Unlock": icons.ActionLockOpen,
	"Move": icons.ActionOpenWith, "Import": icons.FileFolderOpen, "Hide": icons.ActionVisibilityOff, "Show": icons.ActionVisibility,
	"Replace": icons.ActionFindReplace, "Smooth": kit.IconSmooth, "Roughen": kit.IconRoughen, "Flatten": kit.IconFlatten, "Inflate": kit.IconInflate,
	"Budget:": icons.EditorInsertChart, "Look:": icons.ImageTonality, "Erode": kit.IconErode, "Extrude": kit.IconExtrude, "Flood": icons.EditorFormatColorFill,
}

func (e *edit) historyPanel() {
	steps, at := e.Doc.History.Steps(), e.Doc.History.At()
	top := imgui.CursorPosY()
	kit.Rows(len(steps), func(i int) {
		word, _, _ := strings.Cut(steps[i].Label, " ")
		entry := kit.Entry{Text: steps[i].Label, Icon: stepIcons[word], Selected: i == at, Dimmed: i > at}
		if i == 0 {
			entry.Icon = icons.ContentFlag
		} else if entry.Icon == nil {
			entry.Icon = icons.EditorModeEdit
		}
		corner := imgui.CursorScreenPos()
		pointed := imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) &&
			imgui.IsMouseHoveringRect(corner, corner.Add(imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: imgui.FrameHeight()}))
		if e.compare != nil && (pointed || e.compare.IsWithStep(i)) {
			entry.Spare = imgui.FrameHeight()
		}
		if kit.ListEntry(i, entry) {
			e.Features.Jump(i)
			e.scrolledTo = i
		}
		imgui.PushIDInt(int32(i))
		if entry.Spare > 0 && kit.RowButton(icons.ImageCompare, e.compare.IsWithStep(i), kit.Tip{Title: "Compare with this step", Help: "Tints and lists what has changed since."}) {
			e.compare.WithStep(i)
		}
		imgui.PopID()
	})
	if e.scrolledTo != at && e.Doc.History.At() == at {
		e.scrolledTo = at
		y := top + (imgui.CursorPosY()-top)*(float32(at)+0.5)/float32(len(steps))
		imgui.SetScrollYFloat(max(y-0.7*imgui.WindowHeight(), 0))
	}
}

func (e *edit) askClearHistory() {
	h := e.Doc.History
	e.Dialogs.Ask(&shell.Dialog{
		Title:   "Clear the undo history?",
		Message: fmt.Sprintf("The world stays as it is. Forgetting %s frees %s, and cannot be undone.", words.Counted(len(h.Steps())-1, "step"), words.ByteCount(h.Bytes())),
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Danger("Clear", e.Doc.ClearHistory)},
	})
}
