package export

import (
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/guard"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/internal/atomicfile"
	"karst/vox/minecraft/blocks"
	"karst/world"
)

// A blockTable is the dialog's list of what each material becomes. A choice is kept in the material, and so in the project.
type blockTable struct {
	rows   []blocks.Choice // of the last plan, so that the list stays while the next is made
	picker inspect.BlockPicker
	notice kit.Notice
}

func (e *Export) blockRows() {
	const mostRows = 6
	x, table := e.choices, e.Doc.World().Materials
	if !x.format.HasBlocks() {
		return
	}
	b := &x.blocks
	if x.Plan != nil {
		b.rows = x.Plan.Blocks
	}
	if len(b.rows) == 0 {
		return
	}
	kit.Row("Blocks")
	if imgui.BeginChildStrV("blocks", imgui.Vec2{Y: float32(min(len(b.rows), mostRows)) * imgui.FrameHeightWithSpacing()}, 0, 0) {
		kit.Rows(len(b.rows), func(i int) { e.blockRow(table, b.rows[i]) })
	}
	imgui.EndChild()
	kit.Row("")
	question := shell.FileQuestion{Title: "Table of blocks", Suggestion: e.Doc.Beside("-blocks.toml"), Kind: "Tables of blocks", Extensions: []string{"toml"}}
	if kit.Button("Apply a table…", kit.Secondary) {
		question.Purpose, question.Suggestion = shell.OpenFile, filepath.Dir(question.Suggestion)
		e.Dialogs.AskFile(question, e.applyTable)
	}
	kit.Tipped("Apply a table", "Give the materials the blocks that a TOML file has for them.")
	imgui.SameLine()
	if kit.Button("Save the table…", kit.Secondary) {
		question.Purpose = shell.SaveFile
		e.Dialogs.AskFile(question, e.saveTable)
	}
	kit.Tipped("Save the table", "Write these choices as a TOML file, for another project or for --blocks.")
	if b.notice.Text != "" {
		kit.Row("")
		kit.Wrapped(b.notice.Text, kit.Regular, b.notice.Ink)
	}
}

func (e *Export) blockRow(table world.Materials, row blocks.Choice) {
	if int(row.ID) >= len(table) {
		return
	}
	m, name := table[row.ID], words.MaterialName(table, row.ID)
	imgui.PushIDInt(int32(row.ID))
	defer imgui.PopID()
	column, from, side := imgui.ContentRegionAvail().X*0.4, imgui.CursorScreenPos(), imgui.FrameHeight()
	kit.DrawChip(from.Add(imgui.Vec2{Y: side / 6}), from.Add(imgui.Vec2{X: side * 2 / 3, Y: side * 5 / 6}), kit.Chip{Colour: kit.Opaque(m.Colour)})
	imgui.SetCursorPosX(side)
	imgui.AlignTextToFramePadding()
	kit.Text(kit.Elide(name, column-side-kit.Px(4)))
	kit.Tipped(name, words.Counted(row.Voxels, "voxel"))
	imgui.SameLineV(column, 0)
	if e.blocks.picker.Show(&m, row.Block) {
		e.commitBlocks("Choose the block of "+name, table.With(row.ID, m))
	}
}

func (e *Export) commitBlocks(label string, table world.Materials) {
	e.Doc.CommitWorld(label, e.Doc.World().WithMaterials(table))
	e.replan()
}

func (e *Export) applyTable(path string) {
	given, err := blocks.ReadTable(path)
	if err != nil {
		e.blocks.notice = kit.Notice{Text: words.Sentence(err.Error()), Ink: kit.ColorDanger}
		return
	}
	before := e.Doc.World().Materials
	table := slices.Clone(before)
	for id := 1; id < len(table); id++ {
		if block := given.Choose(table[id]); block != "" {
			table[id].Block = block
		}
	}
	e.blocks.notice = kit.Notice{}
	for _, doubt := range given.Doubts(before[1:]) {
		e.blocks.notice = kit.Notice{Text: doubt, Ink: kit.ColorAccent}
	}
	if !slices.Equal(table, before) {
		e.commitBlocks("Apply "+filepath.Base(path), table)
	}
}

func (e *Export) saveTable(path string) {
	text := blocks.Text(e.blocks.rows)
	guard.Write(e.Env, path, func() {
		err := atomicfile.WriteBytes(path, []byte(text))
		if !e.Notices.Failed(err) {
			e.Notices.Toast(kit.Success, "Saved "+filepath.Base(path)+".")
		}
	})
}
