// Package teardown writes a document as a map for the game Teardown: a folder with info.txt, main.xml, .vox files and a preview.
//
// Every model is written on the world's own grid and placed without a turn, so the map has just the voxels that show in Karst.
package teardown

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/scene"
	"karst/vox/internal/choice"
	"karst/world"
)

// The thickness of the shell, in voxels.
const (
	DefaultShell = 8
	MaxShell     = 64
)

// Options says what to export. The zero value is all that shows, solid throughout.
type Options struct {
	Region world.Box       // empty: the bounds of Within if there is one, and else World.Whole()
	Within world.Shape     // if set, only voxels in this selection
	Layers []world.LayerID // these, hidden or not; nil: those visible
	// Shell is how many voxels deep the rock is kept, from any air, water, glass or prop. Zero keeps it all.
	Shell      int
	FixedProps bool // no prop is loose, unless its key "dynamic" says so
	GlowLights bool // what glows gets lights, as the game's emissive voxels light nothing
	// Preview, if set, makes the map's picture.
	Preview func(context.Context) (image.Image, error)
	// Progress, if set, is told the share of the plan that is done. Calls come from any goroutine, one at a time.
	Progress func(done float64)
}

// A Map is what an export will write. It holds its voxels, so it stays true whatever is edited after.
type Map struct {
	Bounds                         world.Box // of its voxels, in the world
	Voxels, Bytes                  int64
	Shapes, Bodies, Lights, Waters int
	Losses                         []string // a sentence for each thing that will not arrive as it is

	files        []*file
	xml, preview []byte
}

// A planner is the work of one [Plan].
type planner struct {
	*Map
	Options
	document *scene.Document
	chosen   *choice.Voxels
	table    world.Materials
	whole    bool // no place is chosen, so what stands on the world or hangs over it is taken too
	// By material.
	water, solid, opaque []bool

	props   []*prop
	claimed map[world.Pos]*world.Chunk // the props' voxels
	rock    []*model
	pools   []world.Box
	glows   []world.Lamp
	shift   world.Pos // added to every place
}

// Plan works out the map of a document. It writes nothing.
func Plan(ctx context.Context, d *scene.Document, store *world.Store, o Options) (*Map, error) {
	if o.Shell < 0 || o.Shell > MaxShell {
		return nil, fmt.Errorf("the shell must be from 0 to %d voxels thick, not %d", MaxShell, o.Shell)
	}
	chosen, err := choice.New(world.View{World: d.World, Store: store}, o.Region, o.Within, o.Layers)
	if err != nil {
		return nil, err
	}
	p := &planner{Map: new(Map), Options: o, document: d, chosen: chosen, table: d.World.Materials, whole: o.Region.Empty() && o.Within == nil}
	p.sortMaterials()
	keys, err := chosen.Keys(ctx)
	if err != nil {
		return nil, err
	}
	meter := parallel.NewMeter(o.Progress, int64(len(keys)))
	if err := p.findProps(ctx); err != nil {
		return nil, err
	}
	found, err := p.cutRock(ctx, keys, meter)
	if err != nil {
		return nil, err
	}
	p.Losses = chosen.RockLosses("voxels")
	p.fillPools(ctx, found.water)
	p.lightGlows(found.glows)
	p.fileModels()
	p.loseRock(found)
	if err := cmp.Or(p.describe(), p.takePreview(ctx), ctx.Err()); err != nil {
		return nil, err
	}
	p.Bytes = int64(len(p.xml) + len(p.preview))
	for _, f := range p.files {
		p.Bytes += f.bytes()
	}
	meter.Finish()
	return p.Map, nil
}

func (p *planner) sortMaterials() {
	const ids = 1 << 16
	p.water, p.solid, p.opaque = make([]bool, ids), make([]bool, ids), make([]bool, ids)
	for id := 1; id < ids; id++ {
		m := p.table.At(world.MaterialID(id))
		p.water[id], p.solid[id], p.opaque[id] = m.Liquid(), !m.Liquid(), m.Transparency == 0 && m.Collides() && m.Substance != world.Unphysical
	}
}

func (p *planner) seen(at world.Pos) *world.Chunk { return p.chosen.Chunk(world.ChunkKey{Pos: at}) }

func (p *planner) lose(sentence string, args ...any) {
	p.Losses = append(p.Losses, fmt.Sprintf(sentence, args...))
}

// loseNamed adds a sentence that ends in a list, unless that is empty.
func (p *planner) loseNamed(sentence string, names []string) {
	if len(names) > 0 {
		p.lose("%s: %s.", sentence, words.FirstFew(names))
	}
}

func (p *planner) loseRock(found *findings) {
	if found.hollowed {
		p.lose("Only a shell of %d voxels is kept, with nothing behind it.", p.Shell)
	}
	if metres := p.document.World.VoxelMetres; metres > 0 && metres != voxelMetres {
		p.lose("A voxel is %g m in the game and %g m here, so the map is %.3g times the size.", voxelMetres, metres, voxelMetres/metres)
	}
}
