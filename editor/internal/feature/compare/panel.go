package compare

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	textwords "karst/internal/words"
	"karst/render"
	"karst/scene"
	"karst/tools/merge"
	"karst/world"
)

// mostDetails is how many properties of one change are told.
const mostDetails = 40

func (e *Compare) panel() {
	e.heading()
	chosen := e.indexOf(e.chosen)
	kit.ListOverDetail("differences", func() {
		if e.revealing {
			kit.ScrollToRow(chosen)
		}
		e.revealing = false
		kit.Rows(e.items(), func(i int) {
			entry := entryOf(e.at(i))
			if entry.Selected = i == chosen; kit.ListEntry(i, entry) {
				e.choose(i)
			}
		})
		e.otherVariants()
	}, func() { e.detail(e.at(e.indexOf(e.chosen))) })
}

func (e *Compare) heading() {
	const buttons = 2
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(2))
	defer imgui.PopStyleVar()
	room := buttons*(imgui.FrameHeight()+kit.Px(2)) - kit.Px(2)
	if e.comparing() {
		kit.Picker("compared with", "With: "+e.with.title, kit.NoChip, imgui.ContentRegionAvail().X-room-kit.Px(2), func() bool {
			kit.MenuItems(e.compareMenu)
			return false
		})
	} else {
		kit.ToolTitle(words.Counted(conflictsIn(e.Doc.Current()), "conflict"))
	}
	imgui.SameLine()
	kit.AlignRight(room)
	e.Actions.Icons(kit.IconButton, "compare.previous", "compare.next")
}

// greatest returns the class that a place has most of, with its name.
func greatest(c merge.Counts) (merge.Class, string) {
	switch max(c.Added, c.Removed, c.Repainted) {
	case c.Removed:
		return merge.Removed, "removed"
	case c.Added:
		return merge.Added, "added"
	}
	return merge.Repainted, "repainted"
}

func where(box world.Box) string {
	at := world.PosAt(middleOf(box))
	return fmt.Sprintf("%d, %d, %d", at[0], at[1], at[2])
}

func entryOf(at line) kit.Entry {
	switch {
	case at.conflict != nil:
		entry := kit.Entry{Text: words.Capitalised(at.conflict.Title), Icon: icons.AlertWarning, Ink: render.MarkColour(conflictTint)}
		if at.conflict.About == scene.AboutVoxels {
			entry.Text, entry.Detail = "Conflict in "+at.conflict.Title, where(at.conflict.Box)
		}
		return entry
	case at.place != nil:
		class, name := greatest(at.place.Counts)
		if c := at.place.Counts; max(c.Added, c.Removed, c.Repainted) < c.Total() {
			name = "changed"
		}
		return kit.Entry{Text: textwords.Grouped(at.place.Total()) + " " + name, Detail: where(at.place.Box), Color: render.MarkColour(tints[class])}
	case at.change != nil:
		c := at.change
		entry := kit.Entry{Text: c.Name, Detail: c.Kind, Icon: iconOf(c.How), Ink: inkOf(c.How)}
		if c.About == scene.AboutSetting {
			entry.Text = words.Capitalised(c.Name)
		}
		return entry
	}
	return kit.Entry{}
}

// otherVariants leads to the conflicts that are not the current variant's.
func (e *Compare) otherVariants() {
	for i, v := range e.Doc.Current().Variants {
		if v.Document != nil && len(v.Document.Conflicts) > 0 {
			entry := kit.Entry{Text: "Switch to " + v.Name, Detail: words.Counted(len(v.Document.Conflicts), "conflict"), Icon: icons.CommunicationCallSplit}
			if kit.ListEntry(-1-i, entry) {
				e.goToVariant(v)
			}
		}
	}
}

func (e *Compare) detail(at line) {
	switch {
	case at.conflict != nil:
		e.conflictDetail(at.conflict)
	case at.place != nil:
		kit.Wrapped(words.Capitalised(at.place.String())+".", kit.Small, kit.ColorText)
		e.bringButton("Makes the voxels and the objects in this box as the other version has them.")
	case at.change != nil:
		e.changeDetail(at.change)
	default:
		e.summary()
	}
}

func (e *Compare) bringButton(help string) {
	if kit.ButtonWith("Take the other version's", nil, kit.Secondary, kit.Fill) {
		e.Actions.Do("compare.bring")
	}
	kit.Tipped("Bring it from “"+e.with.title+"”", help)
}

func (e *Compare) changeDetail(c *merge.Change) {
	text := words.Capitalised(c.Title()) + " was " + string(c.How) + "."
	for _, d := range c.Details[:min(len(c.Details), mostDetails)] {
		text += "\n" + d.String()
	}
	if more := len(c.Details) - mostDetails; more > 0 {
		text += "\nAnd " + words.Counted(more, "other") + "."
	}
	if c.About == scene.AboutObject {
		e.bringButton("Makes this object, and all that is in it, as the other version has it.")
	}
	kit.Wrapped(text, kit.Small, kit.ColorText)
}

func (e *Compare) buttonPair(left, right string, emphasis kit.Emphasis) {
	width := kit.HalfLine()
	for i, id := range []string{left, right} {
		if i > 0 {
			imgui.SameLine()
		}
		if a := e.Actions.Get(id); kit.ButtonWith(a.Title, nil, emphasis, width) {
			e.Actions.Run(a)
		}
		kit.Tooltip(e.Actions.Tip(id))
	}
}

func (e *Compare) conflictDetail(c *scene.Conflict) {
	if c.About != scene.AboutVoxels { // its line may be cut short
		kit.Hint(words.Capitalised(c.Title))
	}
	kit.Wrapped("Mine: "+c.Mine.Text+"\nTheirs: "+c.Theirs.Text, kit.Small, kit.ColorText)
	if err := e.conflict.failure; err != nil {
		kit.Wrapped(words.Sentence(err.Error()), kit.Small, kit.ColorDanger)
	}
	e.buttonPair("conflict.mine", "conflict.theirs", kit.Primary)
	kit.Picker("more ways", "More ways to settle", kit.NoChip, imgui.ContentRegionAvail().X, func() bool {
		kit.MenuItems(func() {
			for _, id := range []string{"conflict.as-is", "conflict.all-mine", "conflict.all-theirs"} {
				e.Actions.MenuItem(e.Actions.Get(id))
			}
		})
		return false
	})
}

// summary shows while no line is chosen.
func (e *Compare) summary() {
	p := &e.changes
	switch d := p.difference; {
	case len(e.Doc.Current().Conflicts) > 0:
		kit.Hint("Click a conflict to see both sides.")
		e.buttonPair("conflict.all-mine", "conflict.all-theirs", kit.Secondary)
	case !e.comparing():
		kit.Hint("The conflicts are in other variants.")
	case p.failure != nil:
		kit.Wrapped(words.Sentence(p.failure.Error()), kit.Small, kit.ColorDanger)
	case d == nil:
		kit.Hint("Comparing…")
	case d.Empty():
		kit.Wrapped("The two are the same.", kit.Small, kit.ColorSuccess)
	default:
		own, other := e.sideNames(p)
		kit.Hint(words.Counted(len(d.Places)+len(d.Changes), "change") + " from “" + other + "” to “" + own + "”. Click one to go there.")
	}
	if d := p.difference; d != nil && !d.Within.Empty() {
		kit.Wrapped("A generator differs. Its voxels were compared only in the "+words.Dimensions(d.Within.Size())+" about "+where(d.Within)+".", kit.Small, kit.ColorAccent)
	}
	if e.with.damaged {
		kit.Wrapped("That file is damaged, so some of this may be its losses.", kit.Small, kit.ColorAccent)
	}
}
