package editor

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/procgen/masonry"
	"karst/render"
	"karst/viewport"
	"karst/world"
	"karst/world/layers"
)

func buildActions() []action {
	return []action{
		toolAction("tool.build", "Build", "Shift+B", "build", func(e *Editor) tool { return e.toolbox.build }, icons.ActionAccountBalance,
			"Lay a wall, a tower, an arch, stairs, a roof or a bridge in stone."),
		{id: "build.next-piece", title: "Next piece to build", menu: "Tools", keys: keys("Ctrl+Shift+B"), help: "Wall, tower, arch, stairs, roof, bridge.",
			enabled: func(e *Editor) bool { return e.tool == e.toolbox.build }, run: func(e *Editor) { e.toolbox.build.nextPiece() }},
	}
}

// An order is all that a built piece depends on.
type order struct {
	base  *world.World
	layer int
	piece masonry.Piece
	style masonry.Style
}

func (o order) fill(ctx context.Context, report func(float64)) (*world.World, error) {
	structure, table, err := masonry.Build(o.piece, o.style, o.base.Materials)
	if err != nil {
		return nil, err
	}
	l := o.base.Layers[o.layer]
	l.Sculpt, err = structure.Onto(ctx, l.Sculpt, report)
	return o.base.WithMaterials(table).WithLayer(o.layer, l), err
}

// buildTool places the pieces of the architecture kit. Its ghost is the real
// thing in a world that is not committed, so it is lit as it will be.
type buildTool struct {
	idleTool
	e      *Editor
	pieces pieceOptions
	style  masonry.Style

	first     world.Pos // of a piece's two points
	anchored  bool
	last      world.Pos // where the cursor last was; it keeps the ghost there while options are changed
	aimed     bool
	restingAt imgui.Vec2 // where the cursor was when the last piece was built

	ghost struct {
		of    order // with the committed world as its base
		world *world.World
		err   error
		job   *job
	}
}

func newBuildTool(e *Editor) *buildTool {
	return &buildTool{e: e, pieces: defaultPieces, style: masonry.Style{Weathering: 50}}
}

func (t *buildTool) nextPiece() {
	t.pieces.kind = (t.pieces.kind + 1) % pieceKind(len(pieceNames))
	t.anchored = t.anchored && t.pieces.kind != towerPiece
	t.e.kit.Toast(kit.Info, pieceNames[t.pieces.kind])
}

// aim follows a pick. With Shift, a second point keeps to a multiple of 45 degrees.
func (t *buildTool) aim(pick viewport.Pick) {
	t.last, t.aimed = pick.Cell.Add(pick.Normal), true
	if t.anchored && t.e.pointer.shifted() {
		d := t.last.Sub(t.first)
		sin, cos := math.Sincos(math.Round(math.Atan2(float64(d[1]), float64(d[0]))/(math.Pi/4)) * math.Pi / 4)
		x, y := math.Round(cos), math.Round(sin)
		steps := math.Round((float64(d[0])*x + float64(d[1])*y) / (x*x + y*y))
		t.last[0], t.last[1] = t.first[0]+int32(steps*x), t.first[1]+int32(steps*y)
	}
}

// wanted returns the order that a click would give, if it would finish a piece.
func (t *buildTool) wanted() (o order, ok bool) {
	index, _ := t.e.activeLayer()
	return order{t.e.doc.world(), index, t.pieces.piece(t.first, t.last), t.style},
		t.aimed && (t.pieces.kind == towerPiece || t.anchored && t.last != t.first)
}

// tick keeps one ghost on its way at a time, so that a moving cursor still sees some.
func (t *buildTool) tick(time.Duration) bool {
	if p := &t.e.pointer; p.hovered && (p.at != t.restingAt || t.anchored) {
		t.restingAt = imgui.Vec2{}
		t.aim(p.hover)
	}
	g := &t.ghost
	want, ok := t.wanted()
	if !ok || g.of.base != want.base {
		g.of, g.world, g.err = order{}, nil, nil
	}
	if !ok || g.of == want || g.job != nil || t.e.modalJob() != nil {
		return false
	}
	target, err := layers.StrokeTarget(want.base, t.e.activeLayerID())
	if err != nil {
		g.of, g.world, g.err = want, nil, err
		return false
	}
	g.job = t.e.startJob("Previewing", func(ctx context.Context, report func(float64)) func() {
		w, err := order{target.World, target.Index, want.piece, want.style}.fill(ctx, report)
		return func() {
			// A click stops the preview, but why the piece cannot be built must still show.
			if g.of, g.world, g.err, g.job = want, w, err, nil; errors.Is(err, context.Canceled) {
				g.world, g.err = nil, nil
			}
		}
	})
	return false
}

func (t *buildTool) press(at imgui.Vec2) {
	pick, ok := t.e.scene.pick(t.e.view(), at)
	if !ok {
		return
	}
	if t.aim(pick); t.pieces.kind != towerPiece && !t.anchored {
		t.first, t.anchored = t.last, true
		return
	}
	t.commit()
}

func (t *buildTool) commit() {
	o, ok := t.wanted()
	if !ok {
		return
	}
	ghost, ready := t.ghost.world, t.ghost.world != nil && t.ghost.of == o
	if o.base, o.layer, ok = t.e.strokeLayer(); !ok {
		return
	}
	name := strings.ToLower(pieceNames[t.pieces.kind])
	keep := func(w *world.World) {
		t.e.doc.commit("Build "+name, w)
		// The cursor has to move before the next ghost stands on this piece.
		t.anchored, t.aimed, t.restingAt = false, false, t.e.pointer.at
	}
	if ready {
		keep(ghost)
		return
	}
	t.ghost.job.stop()
	t.e.startJob("Building the "+name, func(ctx context.Context, report func(float64)) func() {
		w, err := o.fill(ctx, report)
		return func() {
			if ctx.Err() == nil && !t.e.failed(err) {
				keep(w)
			}
		}
	}).modal = true
}

func (t *buildTool) cancel() bool {
	t.ghost.job.stop()
	if !t.anchored {
		t.e.useTool(t.e.toolbox.brush)
	}
	t.anchored, t.aimed = false, false
	return true
}

func (t *buildTool) preview(s *render.Scene) {
	if want, ok := t.wanted(); ok && t.ghost.world != nil && t.ghost.of.base == want.base && t.e.doc.draft == nil {
		s.World = t.ghost.world
	}
}

func (t *buildTool) overlay() {
	if !t.aimed {
		return
	}
	foot := func(p world.Pos) mgl64.Vec3 { return viewport.Point(p).Add(mgl64.Vec3{0.5, 0.5, 0}) }
	line, colour := viewport.Line{foot(t.last), foot(t.last)}, kit.ColorText
	if t.ghost.err != nil {
		colour = kit.ColorDanger
	}
	label := ""
	if t.anchored {
		line[0] = foot(t.first)
		label = fmt.Sprintf("%.1f m", line[1].Sub(line[0]).Len()*t.e.doc.world().VoxelMetres)
	}
	t.e.drawMeasure(line, colour, label)
}

func (t *buildTool) options() {
	if t.pieces.choose() && t.pieces.kind == towerPiece {
		t.anchored = false
	}
	if t.ghost.err != nil {
		kit.Wrapped(sentence(t.ghost.err.Error()), kit.Small, kit.ColorDanger)
	}
	t.pieces.rows()
	styleRows(&t.style, t.pieces.roofed())
}

func (t *buildTool) hints() [][2]string {
	switch {
	case t.pieces.kind == towerPiece:
		return [][2]string{{"Click", "Build"}, {"Esc", "Stop"}}
	case t.anchored:
		return [][2]string{{"Click", "Build to here"}, {"Shift", "Keep to 45°"}, {"Esc", "Start again"}}
	}
	return [][2]string{{"Click", "First point"}, {"Esc", "Stop"}}
}
