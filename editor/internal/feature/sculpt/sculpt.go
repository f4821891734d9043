// Package sculpt is the brushes, with their coats, masks and mirror, and the tool that fills a hollow with water.
package sculpt

import (
	"cmp"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/feature"
	"karst/editor/internal/shell"
	"karst/tools/brush"
	"karst/world"
)

type sculpt struct {
	feature.Env
	settings brushSettings

	brush   brushState
	tool    *brushTool
	basin   *basinTool
	strokes strokeQueue
	fitted  fitting

	unfolded bool   // the panel shows all its rows
	inUse    string // the mirrors and masks that it last saw on
}

// New returns the feature. Its brush is the stage's usual tool.
func New(env feature.Env) feature.Feature { return newSculpt(env).feature() }

func newSculpt(env feature.Env) *sculpt {
	e := &sculpt{Env: env, settings: defaultBrushSettings()}
	e.strokes.e, e.Stage.AltClick = e, func(at imgui.Vec2) { e.pickMaterial(at) }
	shell.Keep(e.Prefs, "brush", &e.settings, e.settings.clamp)
	return e
}

func (e *sculpt) feature() feature.Feature {
	return feature.Feature{
		Actions: e.actions(), Reset: e.reset, Close: e.close, Renumbered: e.renumbered,
		Tick:    func(time.Duration) { e.fitToObject(); e.strokes.advance() },
		Working: e.strokes.busy, HoldsPanels: e.strokes.lingers, Intercept: e.strokes.holdsBack,
		Cancel: func() bool { return e.tool.Cancel() }, // a stroke may outlast the brush's time in hand
	}
}

func (e *sculpt) reset() {
	e.strokes.cancel()
	e.strokes.commands = nil
	e.brush = brushState{brushSettings: &e.settings, op: brush.Erase, masks: maskState{slopes: brush.Floors}}
	e.brush.cave = caveState{last: brush.Dripstone, beds: map[brush.Op][]brush.Bed{}}
	if e.Doc.World().Region().Empty() {
		e.brush.op = brush.Add // there is nothing to erase yet
	}
	e.tool, e.basin = &brushTool{e: e}, &basinTool{e: e, reach: basinReach.Default.Int()}
	e.Stage.UsualTool = e.tool
	e.fitToDocument()
}

// renumbered keeps the brush on the same materials. One that is gone gives way to the chosen one in a coat, and leaves a mask.
func (e *sculpt) renumbered(to func(world.MaterialID) world.MaterialID) {
	b, masks := &e.brush, &e.brush.masks
	for _, ids := range [][]world.MaterialID{b.coat.mix, b.coat.stops, b.coat.slopes[:]} {
		for i, id := range ids {
			if id != world.Air {
				ids[i] = cmp.Or(to(id), e.Selection.Material)
			}
		}
	}
	b.replaces = to(b.replaces)
	b.cave.renumber(to)
	var kept []world.MaterialID
	for _, id := range masks.materials {
		if (id == world.Air || to(id) != world.Air) && !slices.Contains(kept, to(id)) {
			kept = append(kept, to(id))
		}
	}
	masks.materials = kept
	masks.on[materialMask] = masks.on[materialMask] && len(kept) > 0
}

// close finishes the strokes, so that the recovery journal has them.
func (e *sculpt) close() {
	if e.tool != nil && !e.Doc.Quit {
		e.tool.Finish()
	}
}
