package files

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/editor/internal/tiles"
	"karst/editor/internal/words"
	"karst/procgen"
	"karst/projects"
	"karst/render/ui"
)

// The startScreen offers templates, recent projects and work to recover. At
// launch it is a card beside a live cavern, and the first stroke puts it away.
type startScreen struct {
	visible    bool
	dialog     *shell.Dialog // if it is shown as one
	presses    int           // that the tools had had when it appeared
	seed       int32
	recent     []projects.RecentProject
	recoveries []projects.Recovery
	pictures   stage.Textures[string] // by template's name or project's path
}

const (
	startTileWidth = 128 // units
	startTileGap   = 8
)

func (e *Files) showStart() {
	e.closeStart()
	s := &e.start
	s.visible, s.seed, s.presses = true, max(s.seed, 1), e.Stage.Pointer.Presses
	e.refreshStart()
}

// askNew shows the start screen as a dialog.
func (e *Files) askNew() {
	e.showStart()
	e.start.dialog = &shell.Dialog{
		Title: "New world", Width: 4*(startTileWidth+startTileGap) + 50, Body: func() { e.startTiles(4, procgen.Templates()) },
		Answers: []shell.Answer{shell.Plain("Open…", func() { e.chooseStart(e.askOpen) }), shell.Dismiss("Cancel", func() { e.closeStart() })},
	}
	e.Dialogs.Ask(e.start.dialog)
}

// Starting reports whether the start screen is on show.
func (e *Files) Starting() bool { return e.start.visible }

// closeStart reports whether the start screen was on show.
func (e *Files) closeStart() bool {
	s, was := &e.start, e.start.visible
	s.pictures.Release()
	e.Dialogs.Close(s.dialog)
	s.visible, s.dialog = false, nil
	return was
}

func (e *Files) refreshStart() {
	e.start.recoveries = e.recoverable()
	e.Notices.Failed(e.listRecent())
}

func (e *Files) listRecent() (err error) {
	if e.Dirs.State != "" {
		e.start.recent, err = projects.Recent{Dir: e.Dirs.State}.List()
	}
	return err
}

func (e *Files) recentMenu() {
	if imgui.IsWindowAppearing() {
		_ = e.listRecent() // an unreadable list shows as empty
	}
	var titles []string
	for _, p := range e.start.recent {
		titles = append(titles, p.Name)
	}
	if i := kit.MenuList(titles, -1); i >= 0 {
		e.open(e.start.recent[i].Path)
	}
}

// startPicture returns the texture of a PNG, which is read once. It is nil if there is none.
func (e *Files) startPicture(key string, read func() []byte) *ui.Texture {
	return e.start.pictures.Get(&e.Stage.Picture, key, func() image.Image {
		const maxSide = 1024 // a thumbnail is 256 wide; a larger one is not Karst's
		data := read()
		if size, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || max(size.Width, size.Height) > maxSide {
			return nil
		}
		picture, _ := png.Decode(bytes.NewReader(data)) // a tile with no picture shows an icon
		return picture
	})
}

func (e *Files) startCard() {
	if !e.start.visible || e.start.dialog != nil {
		return
	}
	if e.Stage.Pointer.Presses != e.start.presses {
		e.closeStart()
		return
	}
	kit.Overlay("start", imgui.Vec2{}, func() {
		kit.Styled("Karst", kit.Title, kit.ColorText)
		imgui.SameLine()
		imgui.SetCursorPosX(kit.Px(2*startTileWidth + startTileGap - 18))
		closed := kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Close", Shortcut: "Esc"})
		kit.Styled("Drag on the rock to carve it, or choose a world:", kit.Small, kit.ColorMuted)
		const third = (2*startTileWidth - startTileGap) / 3.0
		if kit.ButtonWith("Open…", nil, kit.Secondary, third) {
			e.askOpen()
		}
		// The blank worlds have little to show, and as tiles they would take another row.
		var tiled []procgen.TemplateInfo
		var blank string
		for _, t := range procgen.Templates() {
			if t.Name != "rock" && t.Name != "empty" {
				tiled = append(tiled, t)
				continue
			}
			imgui.SameLineV(0, kit.Px(startTileGap))
			if kit.ButtonWith(t.Title, nil, kit.Secondary, third) {
				blank = t.Name
			}
			kit.Tooltip(kit.Tip{Title: t.Title, Help: t.Description})
		}
		e.startTiles(2, tiled)
		if blank != "" {
			e.newWorld(blank, int64(e.start.seed))
		}
		if closed {
			e.closeStart()
		}
	})
}

// chooseStart leaves the dialog, if the start screen is one, and acts.
func (e *Files) chooseStart(act func()) {
	if e.start.dialog != nil {
		e.closeStart()
	}
	act()
}

func (e *Files) startTiles(columns int, templates []procgen.TemplateInfo) {
	s := &e.start
	next := func(i int) {
		if i%columns > 0 {
			imgui.SameLineV(0, kit.Px(startTileGap))
		}
	}
	var act func()
	for i, t := range templates {
		next(i)
		picture := e.startPicture(t.Name, func() []byte { return tiles.Template(t.Name) })
		if kit.Tile(t.Name, kit.TileDesc{Label: t.Title, Picture: picture, Icon: icons.ImageLandscape, Width: startTileWidth, Aspect: 16.0 / 9}) {
			act = func() { e.newWorld(t.Name, int64(s.seed)) }
		}
		kit.Tooltip(kit.Tip{Title: t.Title, Help: t.Description})
	}
	if s.dialog != nil {
		kit.IntRow("Seed", &s.seed, 1, math.MaxInt32)
		kit.Tipped("Seed", "Each seed gives another cave or landscape.")
	}
	if len(s.recoveries) > 0 {
		kit.Styled("Unsaved work", kit.Medium, kit.ColorAccent)
	}
	for i, r := range s.recoveries[:min(len(s.recoveries), 2*columns)] {
		next(i)
		imgui.PushIDInt(int32(i))
		if kit.ButtonWith(kit.Elide(r.Name, kit.Px(startTileWidth-44)), icons.ActionRestore, kit.Secondary, startTileWidth) {
			act = func() { e.askRecovery(r) }
		}
		kit.Tooltip(kit.Tip{Title: "Recover " + r.Name, Help: "Last changed " + words.Ago(r.Time) + "."})
		imgui.PopID()
	}
	if len(s.recent) > 0 {
		kit.Styled("Recent", kit.Medium, kit.ColorText)
	}
	for i, p := range s.recent[:min(len(s.recent), 2*columns)] {
		next(i)
		picture := e.startPicture(p.Path, func() []byte {
			data, _ := projects.Thumbnail(p.Path) // opening it will say what is wrong
			return data
		})
		desc, when := kit.TileDesc{Label: p.Name, Picture: picture, Icon: kit.IconCube, Width: startTileWidth, Aspect: 16.0 / 9}, "Used "+words.Ago(p.Used)
		if p.Missing {
			desc.Icon, when = icons.AlertWarning, "Not found"
		}
		if kit.Tile(p.Path, desc) {
			act = func() { e.open(p.Path) }
		}
		kit.Tooltip(kit.Tip{Title: p.Name, Help: when + ", in " + filepath.Dir(p.Path)})
	}
	if act != nil {
		e.chooseStart(act)
	}
}
