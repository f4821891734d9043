package editor

import (
	"bytes"
	"image/png"
	"math"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/tiles"
	"karst/procgen"
	"karst/projects"
	"karst/render/ui"
)

// The startScreen offers templates, recent projects and work to recover. At
// launch it is a card beside a live cavern, and the first stroke puts it away.
type startScreen struct {
	visible    bool
	dialog     *dialog // if it is shown as one
	seed       int32
	recent     []projects.RecentProject
	recoveries []projects.Recovery
	pictures   map[string]*ui.Texture // by template's name or project's path
}

const (
	startTileWidth = 128 // units
	startTileGap   = 8
)

func (s *startScreen) open(e *Editor, modal bool) {
	s.close()
	s.visible, s.seed = true, max(s.seed, 1)
	s.refresh(e)
	if modal {
		s.dialog = &dialog{
			title: "New world", width: 4*(startTileWidth+startTileGap) + 34, body: func() { s.body(e, 4) },
			answers: []answer{plain("Open…", func() { s.close(); e.askOpen() }), dismiss("Cancel", s.close)},
		}
		e.ask(s.dialog)
	}
}

func (s *startScreen) close() {
	for _, picture := range s.pictures {
		picture.Release()
	}
	s.visible, s.dialog, s.pictures = false, nil, nil
}

func (s *startScreen) refresh(e *Editor) {
	s.recoveries = e.recoverable()
	if e.dirs.State != "" {
		var err error
		s.recent, err = projects.Recent{Dir: e.dirs.State}.List()
		e.failed(err)
	}
}

// picture returns the texture of a PNG, which is read once. It is nil if there is none.
func (s *startScreen) picture(e *Editor, key string, read func() []byte) *ui.Texture {
	texture, known := s.pictures[key]
	if !known {
		const maxSide = 1024 // a thumbnail is 256 wide; a larger one is not Karst's
		data := read()
		if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && max(size.Width, size.Height) <= maxSide {
			if picture, err := png.Decode(bytes.NewReader(data)); err == nil {
				texture = e.painter.Upload(picture, ui.Sampling{})
			}
		}
		if s.pictures == nil {
			s.pictures = map[string]*ui.Texture{}
		}
		s.pictures[key] = texture
	}
	return texture
}

func (s *startScreen) show(e *Editor) {
	if !s.visible || s.dialog != nil {
		return
	}
	kit.Overlay("start", imgui.Vec2{}, func() {
		kit.Styled("Karst", kit.Title, kit.ColorText)
		imgui.SameLine()
		imgui.SetCursorPosX(kit.Px(2*startTileWidth + startTileGap - 18))
		closed := kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Close", Shortcut: "Esc"})
		kit.Styled("Drag on the rock to carve it, or choose a world:", kit.Small, kit.ColorMuted)
		if kit.ButtonWith("Open…", icons.FileFolderOpen, kit.Secondary, 2*startTileWidth+startTileGap) {
			e.askOpen()
		}
		s.body(e, 2)
		if closed {
			s.close()
		}
	})
}

// choose leaves the dialog, if this is one, and acts.
func (s *startScreen) choose(e *Editor, act func()) {
	if s.dialog != nil {
		e.closeDialog(s.dialog)
		s.close()
	}
	act()
}

func (s *startScreen) body(e *Editor, columns int) {
	next := func(i int) {
		if i%columns > 0 {
			imgui.SameLineV(0, kit.Px(startTileGap))
		}
	}
	var act func()
	for i, t := range procgen.Templates() {
		next(i)
		picture := s.picture(e, t.Name, func() []byte { return tiles.Template(t.Name) })
		if tile(t.Name, tileDesc{label: t.Title, picture: picture, icon: icons.ImageLandscape, width: startTileWidth, aspect: 16.0 / 9}) {
			act = func() { e.newWorld(t.Name, int64(s.seed)) }
		}
		kit.Tooltip(kit.Tip{Title: t.Title, Help: t.Description})
	}
	if s.dialog != nil {
		kit.IntRow("Seed", &s.seed, 1, math.MaxInt32)
		tipped("Seed", "Each seed gives another cavern or landscape.")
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
		kit.Tooltip(kit.Tip{Title: "Recover " + r.Name, Help: "Last changed " + ago(r.Time) + "."})
		imgui.PopID()
	}
	if len(s.recent) > 0 {
		kit.Styled("Recent", kit.Medium, kit.ColorText)
	}
	for i, p := range s.recent[:min(len(s.recent), 2*columns)] {
		next(i)
		picture := s.picture(e, p.Path, func() []byte {
			data, _ := projects.Thumbnail(p.Path) // opening it will say what is wrong
			return data
		})
		desc, when := tileDesc{label: p.Name, picture: picture, icon: kit.IconCube, width: startTileWidth, aspect: 16.0 / 9}, "Used "+ago(p.Used)
		if p.Missing {
			desc.icon, when = icons.AlertWarning, "Not found"
		}
		if tile(p.Path, desc) {
			act = func() { e.open(p.Path) }
		}
		kit.Tooltip(kit.Tip{Title: p.Name, Help: when + ", in " + filepath.Dir(p.Path)})
	}
	if act != nil {
		s.choose(e, act)
	}
}
