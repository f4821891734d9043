package mesh

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/vox/mesh/internal/atlas"
	"karst/vox/mesh/internal/coat"
	"karst/vox/mesh/internal/level"
	"karst/vox/mesh/internal/surface"
	"karst/world"
)

// A piece is what becomes one mesh: a tile of the rock, or a model.
type piece struct {
	name   string
	source *surface.Source
	cube   world.Box  // in voxels; vertices count from its corner
	pose   scene.Pose // from the source's voxels to the world's, for the first copy of a model
	chunks int64      // that it may have faces in, as a measure of work
	coat   *coat.Coat // nil for a collision mesh
	// keeps, if not nil, says which materials' triangles are its own.
	keeps func(world.MaterialID) bool

	isWater bool // alone, so that the palette needs none of its materials
	isModel bool
	largest float64 // the scale of a model's largest copy

	isSimplified bool
	simplified   []surface.Part

	// These are set when it is measured.
	parts []level.Part
	used  []world.MaterialID
	sheet atlas.Sheet
	kept  []level.Primitive // if they are unwrapped, which is too slow to do twice
}

// surface returns a piece's triangles.
func (p *piece) surface(ctx context.Context, m *surface.Mesher) []surface.Part {
	parts := p.simplified
	if !p.isSimplified {
		parts = m.Tile(ctx, p.source, p.cube)
	}
	if p.keeps != nil {
		parts = slices.DeleteFunc(slices.Clone(parts), func(part surface.Part) bool { return !p.keeps(part.Material) })
	}
	return parts
}

func (p *piece) measure(ctx context.Context, m *surface.Mesher) (err error) {
	parts := p.surface(ctx, m)
	for _, part := range parts {
		if !p.isWater {
			p.used = append(p.used, part.Material)
		}
	}
	all := p.coat.Gather(parts)
	if p.coat != nil && p.coat.Unwraps() && len(all) > 0 && ctx.Err() == nil {
		p.sheet, err = atlas.Unwrap(all, p.cell(), p.coat.PageCells())
	}
	if p.parts = level.Measure(all); p.coat != nil && (p.coat.Unwraps() || p.coat.Bake != NoBake) {
		p.kept = all
	}
	return err
}

// cell returns the finest detail that it has, in voxels.
func (p *piece) cell() float32 { return float32(int(1) << p.source.Level) }

// primitives returns its triangles as they are written, but for baked light.
func (p *piece) primitives(ctx context.Context, m *surface.Mesher) []level.Primitive {
	if p.kept != nil {
		return p.kept
	}
	all := p.coat.Gather(p.surface(ctx, m))
	p.coat.Map(all, atlas.Sheet{}, p.sheet.Size)
	p.coat.MapFlow(all, p.cube.Min)
	return all
}

// inSource returns where a vertex is among the source's voxels.
func (p *piece) inSource(at [3]float32) mgl64.Vec3 { return widen(at).Add(p.cube.Min.Point()) }

func (p *piece) inWorld(at [3]float32) mgl64.Vec3 { return p.pose.Point(p.inSource(at)) }

func widen(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
