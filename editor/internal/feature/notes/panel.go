package notes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/scene"
)

func (e *notes) panel() {
	all, chosen := e.all(), e.chosen()
	if len(all) == 0 {
		kit.Hint("A note is a remark for a colleague, or for later, pinned to a place. Point at a surface and press " + e.Actions.Key("note.add") + ".")
		e.Actions.Button("note.add", nil, kit.Primary)
		return
	}
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(4))
	e.Actions.Icons(kit.IconButton, "note.add", "note.previous", "note.next", "note.edit", "note.keep-view", "note.delete", "note.show")
	imgui.PopStyleVar()
	kit.ListOverDetail("notes", func() {
		if e.revealing {
			kit.ScrollToRow(slices.Index(all, chosen))
		}
		e.revealing = false
		kit.Rows(len(all), func(i int) { e.row(i, all[i], all[i] == chosen) })
	}, func() {
		if chosen == nil {
			open := len(slices.DeleteFunc(slices.Clone(all), isDone))
			kit.Hint(fmt.Sprintf("%d open, %d done. Click one to go there.", open, len(all)-open))
			return
		}
		kit.Wrapped(textOf(chosen), kit.Small, kit.ColorText)
		if by := chosen.Get("author").String(); by != "" {
			kit.Hint("By " + by)
		}
	})
}

func (e *notes) row(i int, o *scene.Object, chosen bool) {
	imgui.PushIDInt(int32(i))
	defer imgui.PopID()
	done := isDone(o)
	if kit.RowCheck("Done", &done) {
		e.setDone(o, done)
	}
	kit.Tipped("Done", "A note that is done loses its card, and Next passes over it.")
	imgui.SameLineV(0, 0)
	if kit.ListEntry(0, kit.Entry{Text: opening(textOf(o)), Selected: chosen, Dimmed: done}) {
		e.goTo(o)
	}
}

// opening returns as much of a text as a line or a card could show, on one line.
func opening(text string) string {
	const most = 600 // bytes
	return strings.Join(strings.Fields(strings.ToValidUTF8(text[:min(len(text), most)], "")), " ")
}
