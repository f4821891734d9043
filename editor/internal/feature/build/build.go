// Package build is the tool that lays walls, towers, arches, stairs, roofs and bridges in stone.
package build

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/procgen/masonry"
	"karst/render"
	"karst/scene"
	"karst/tools/workpiece"
	"karst/viewport"
	"karst/world"
)

type builder struct {
	feature.Env
	tool *buildTool
}

// New returns the feature.
func New(env feature.Env) feature.Feature {
	e := &builder{Env: env}
	return feature.Feature{
		Actions: []shell.Action{
			e.Stage.ToolAction(shell.Action{ID: "tool.build", Title: "Build", Keys: shell.Keys("Shift+B"), Icon: icons.ActionAccountBalance,
				Help: "Lay a wall, a tower, an arch, stairs, a roof or a bridge in stone."}, func() stage.Tool { return e.tool }),
			{ID: "build.next-piece", Title: "Next piece to build", Keys: shell.Keys("Ctrl+Shift+B"), Help: "Wall, tower, arch, stairs, roof, bridge.",
				Enabled: func() bool { return e.Stage.Tool() == e.tool }, Run: func() { e.tool.nextPiece() }},
		},
		Reset: func() { e.tool = &buildTool{e: env, pieces: defaultPieces} },
	}
}

// A request is all that a built piece depends on.
type request struct {
	base   *scene.Document
	choice workpiece.Choice
	on     world.Hit // the surface that it begins on
	piece  masonry.Piece
	style  masonry.Style
}

func (r request) build(ctx context.Context, onto *workpiece.Piece, report func(float64)) (*world.World, error) {
	w := onto.View.World
	structure, table, err := masonry.Build(r.piece, r.style, w.Materials)
	if err != nil {
		return nil, err
	}
	l := w.Layers[onto.Layer]
	l.Sculpt, err = structure.Onto(ctx, l.Sculpt, report)
	return w.WithMaterials(table).WithLayer(onto.Layer, l), err
}

// buildTool places pieces of masonry. Its ghost is the real
// thing in a world that is not committed, so it is lit as it will be.
type buildTool struct {
	stage.IdleTool
	e      feature.Env
	pieces pieceOptions

	first     world.Pos // of a piece's two points
	on        world.Hit // the surface under the first
	anchored  bool
	last      world.Pos // where the cursor last was; it keeps the ghost there while options are changed
	aimed     bool
	restingAt imgui.Vec2 // where the cursor was when the last piece was built

	ghost struct {
		of   request // with the current step as its base
		made *scene.Document
		err  error
		job  *shell.Job
	}
}

func (t *buildTool) nextPiece() {
	t.pieces.kind = (t.pieces.kind + 1) % pieceKind(len(pieceNames))
	t.anchored = t.anchored && t.pieces.kind != towerPiece
	t.e.Notices.Toast(kit.Info, pieceNames[t.pieces.kind])
}

// aim follows a pick. With Shift, a second point keeps to a multiple of 45 degrees.
func (t *buildTool) aim(pick viewport.Pick) {
	t.last, t.aimed = pick.Cell.Add(pick.Normal), true
	if !t.anchored {
		t.on = world.Hit{Cell: pick.Cell, Normal: pick.Normal}
	}
	if t.anchored && t.e.Stage.Pointer.Shifted() {
		d := t.last.Sub(t.first)
		sin, cos := math.Sincos(math.Round(math.Atan2(float64(d[1]), float64(d[0]))/(math.Pi/4)) * math.Pi / 4)
		x, y := math.Round(cos), math.Round(sin)
		steps := math.Round((float64(d[0])*x + float64(d[1])*y) / (x*x + y*y))
		t.last[0], t.last[1] = t.first[0]+int32(steps*x), t.first[1]+int32(steps*y)
	}
}

// wanted returns the request that a click would give, if it would finish a piece.
func (t *buildTool) wanted() (r request, ok bool) {
	return request{t.e.Doc.Current(), t.e.Selection.Choice(), t.on, t.pieces.piece(t.first, t.last), t.pieces.style},
		t.aimed && (t.pieces.kind == towerPiece || t.anchored && t.last != t.first)
}

// Tick keeps one ghost on its way at a time, so that a moving cursor still sees some.
func (t *buildTool) Tick(time.Duration) bool {
	if p := &t.e.Stage.Pointer; p.Hovered && (p.At != t.restingAt || t.anchored) {
		t.restingAt = imgui.Vec2{}
		t.aim(p.Hover)
	}
	g := &t.ghost
	want, ok := t.wanted()
	if !ok || g.of.base != want.base {
		g.of, g.made, g.err = request{}, nil, nil
	}
	if !ok || g.of == want || g.job != nil || t.e.Jobs.Modal() != nil {
		return false
	}
	onto, err := t.e.PeekWorkpiece(workpiece.At(want.on))
	if err != nil {
		g.of, g.made, g.err = want, nil, err
		return false
	}
	g.job = t.e.Jobs.Start("Previewing", func(ctx context.Context, report func(float64)) func() {
		var made *scene.Document
		w, err := want.build(ctx, onto, report)
		if err == nil {
			made, err = onto.Result(ctx, w)
		}
		return func() {
			// A click stops the preview, but why the piece cannot be built must still show.
			g.of, g.made, g.err, g.job = want, made, err, nil
			if errors.Is(err, context.Canceled) {
				g.made, g.err = nil, nil
			}
		}
	})
	return false
}

func (t *buildTool) Press(at imgui.Vec2) {
	pick, ok := t.e.Stage.Pick(t.e.Doc.View(), at)
	if !ok {
		return
	}
	t.aim(pick)
	if t.pieces.kind != towerPiece && !t.anchored {
		t.first, t.anchored = t.last, true
		return
	}
	t.Commit()
}

func (t *buildTool) Commit() {
	r, ok := t.wanted()
	if !ok {
		return
	}
	ghost, ready := t.ghost.made, t.ghost.made != nil && t.ghost.of == r
	onto, ok := t.e.Workpiece(workpiece.At(r.on))
	if !ok {
		return
	}
	name := strings.ToLower(pieceNames[t.pieces.kind])
	rest := func() {
		// The cursor has to move before the next ghost stands on this piece.
		t.anchored, t.aimed, t.restingAt = false, false, t.e.Stage.Pointer.At
	}
	if ready {
		t.e.Doc.CommitVoxels("Build "+name, r.base, ghost)
		rest()
		return
	}
	t.ghost.job.Stop()
	t.e.EditWorkpiece("Building the "+name, "Build "+name, onto, func(ctx context.Context, report func(float64)) (*world.World, error) {
		return r.build(ctx, onto, report)
	}, rest)
}

func (t *buildTool) Cancel() bool {
	t.ghost.job.Stop()
	if !t.anchored {
		t.e.Stage.UseTool(nil)
	}
	t.anchored, t.aimed = false, false
	return true
}

func (t *buildTool) Preview(s *render.Scene) {
	if want, ok := t.wanted(); ok && t.ghost.made != nil && t.ghost.of.base == want.base && !t.e.Doc.Proposing() {
		s.World = t.e.Stage.Seen(t.ghost.made.World)
	}
}

func (t *buildTool) Overlay() {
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
		label = fmt.Sprintf("%.1f m", line[1].Sub(line[0]).Len()*t.e.Doc.World().VoxelMetres)
	}
	t.e.Stage.DrawMeasure(line, colour, label)
}

func (t *buildTool) Options() {
	kit.ToolTitle("Build")
	if t.pieces.choose() && t.pieces.kind == towerPiece {
		t.anchored = false
	}
	if t.ghost.err != nil {
		kit.Wrapped(words.Sentence(t.ghost.err.Error()), kit.Small, kit.ColorDanger)
	}
	keys := t.pieces.keys()
	style := slices.Index(keys, "stone")
	if inspect.Fields(schema, &t.pieces, keys[:style]...); kit.SectionV("Stonework", false) {
		inspect.Fields(schema, &t.pieces, keys[style:]...)
	}
}

func (t *buildTool) Hints() [][2]string {
	switch {
	case t.pieces.kind == towerPiece:
		return [][2]string{{"Click", "Build"}, {"Esc", "Stop"}}
	case t.anchored:
		return [][2]string{{"Click", "Build to here"}, {"Shift", "Keep to 45°"}, {"Esc", "Start again"}}
	}
	return [][2]string{{"Click", "First point"}, {"Esc", "Stop"}}
}
