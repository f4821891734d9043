package mesh

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"karst/internal/parallel"
	"karst/scene"
	"karst/sound/acoustics"
	"karst/vox/internal/choice"
	"karst/vox/mesh/internal/derived"
	"karst/vox/mesh/internal/props"
	"karst/vox/mesh/internal/surface"
	"karst/world"
)

// An ExportPlan is what an export will write. It holds the world as it was, so it stays true whatever is edited after.
// Unless they are simplified or laid out for a texture, it holds no triangles: writing makes them again.
type ExportPlan struct {
	Format    Format
	Parts     []ExportPart // the level itself, then coarser ones, then the collision mesh
	Bytes     int64        // of all files
	Estimated bool         // as it is for an OBJ, and for textures that are yet to be painted
	Metres    [3]float64   // the extent of the triangles along the world's X, Y and Z

	Materials, Lights, Objects, Zones int
	Losses                            []string // a sentence for each thing that will not arrive as it is

	options ExportOptions
	voxels  world.View // that the light is baked in
}

// A planner is the work of one [Plan].
type planner struct {
	*ExportPlan
	ExportOptions
	chosen            *choice.Voxels
	whole             bool   // no place is chosen, so what stands on the world or hangs over it is taken too
	seeThrough, stops []bool // by material
	meter             *parallel.Meter

	zones  []acoustics.Zone
	props  *props.Set
	copies []*props.Copy // those that are apart from the rock, in order

	cubic     *surface.Kinds
	unseen    derived.Unseen
	inhabited map[world.Sculpt]bool
	pockets   int
	models    map[world.Sculpt]derived.Chunks

	finest reduction // of the visible skin, which coarser ones are made from
}

// Plan meshes the chosen voxels to count triangles and bytes. It writes nothing.
func Plan(ctx context.Context, v world.View, o ExportOptions) (*ExportPlan, error) {
	p, err := newPlanner(ctx, v, o)
	if err != nil {
		return nil, err
	}
	keys, err := p.chosen.Keys(ctx)
	if err != nil {
		return nil, err
	}
	searched, err := chunksToSearch(p.chosen.Region, p.unseen)
	if err == nil {
		err = p.findProps(ctx)
	}
	if err == nil {
		err = p.findZones(ctx)
	}
	if err != nil {
		return nil, err
	}
	skins := p.skins()
	p.meter = parallel.NewMeter(p.Progress, searched+int64(len(keys)*len(skins)))
	rock := p.props.Rock(derived.Chunks(func(at world.Pos) *world.Chunk { return p.chosen.Chunk(world.ChunkKey{Pos: at}) }).Remembered(), p.seeThrough)
	if searched > 0 {
		if rock, err = p.fillUnseen(ctx, rock); err != nil {
			return nil, err
		}
	}
	for _, s := range skins {
		if err := p.cut(ctx, s, rock, keys); err != nil {
			return nil, err
		}
		if err := p.simplify(ctx, s); err != nil {
			return nil, err
		}
		p.partWater(s)
		if err := s.measure(ctx, p.meter); err != nil {
			return nil, err
		}
	}
	if err := p.layOut(skins); err != nil {
		return nil, err
	}
	p.sumUp(skins[0])
	p.meter.Finish()
	return p.ExportPlan, nil
}

func newPlanner(ctx context.Context, v world.View, o ExportOptions) (*planner, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	chosen, err := choice.New(v, o.Region, o.Within, o.Layers)
	if err != nil {
		return nil, err
	}
	chosen.KeepCurrents()
	p := &planner{
		ExportPlan: &ExportPlan{Format: o.Format, options: o, voxels: chosen.View}, ExportOptions: o,
		chosen: chosen, whole: o.Region.Empty() && o.Within == nil, seeThrough: make([]bool, 1<<16), stops: slices.Repeat([]bool{true}, 1<<16), props: new(props.Set),
		unseen: unseenOf(o), inhabited: map[world.Sculpt]bool{}, models: map[world.Sculpt]derived.Chunks{},
	}
	for id, m := range v.World.Materials {
		p.seeThrough[id], p.stops[id] = surface.Clear(m), id > 0 && m.Collides()
	}
	return p, ctx.Err()
}

// hasObjects reports whether the export has nodes besides its tiles.
func (p *planner) hasObjects() bool { return p.Document != nil && p.options.Format == GLB }

func (p *planner) findProps(ctx context.Context) (err error) {
	if !p.hasObjects() || p.Flatten {
		return nil
	}
	if p.props, err = props.Find(ctx, p.Document, p.chosen, p.whole); err != nil {
		return err
	}
	owner := p.Document.Objects.Get
	for _, id := range slices.SortedFunc(maps.Keys(p.props.Of), func(a, b scene.ID) int { return scene.InOrder(owner(a), owner(b)) }) {
		p.copies = append(p.copies, slices.DeleteFunc(slices.Clone(p.props.Of[id]), func(c *props.Copy) bool { return c == nil || !c.Apart() })...)
	}
	p.findInhabited()
	return nil
}

func (p *planner) metres() float64 {
	if metres := p.chosen.View.World.VoxelMetres; metres > 0 {
		return metres
	}
	return world.DefaultVoxelMetres
}

func (p *ExportPlan) lose(sentence string, args ...any) {
	p.Losses = append(p.Losses, fmt.Sprintf(sentence, args...))
}
