package mesh

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"karst/vox/internal/grid"
	"karst/vox/mesh/internal/atlas"
	"karst/vox/mesh/internal/derived"
	"karst/vox/mesh/internal/level"
	"karst/vox/mesh/internal/light"
	"karst/vox/mesh/internal/surface"
	"karst/world"
)

// mostProbes bounds the memory of a bake, at about 400 bytes each. A larger level has them further apart.
const mostProbes = 2 << 20

var middle = mgl32.Vec3{1.0 / 3, 1.0 / 3, 1.0 / 3}

// eachLit visits the triangles of a skin that take light.
func (w *painter) eachLit(ctx context.Context, s *skin, visit func(b *brush, p *level.Primitive, triangle int32)) {
	for _, piece := range s.pieces() {
		b := w.brushFor(piece)
		for i := range piece.kept {
			p := &piece.kept[i]
			for t := 0; t < len(p.Indices)/3 && s.coat.Lit(p.Sort) && (t%1024 != 0 || ctx.Err() == nil); t++ {
				visit(b, p, int32(t))
			}
		}
	}
}

// bake finds the light on a skin. The first also decides the exposure of all.
func (w *painter) bake(ctx context.Context, s *skin) error {
	var area float64
	var triangles int64
	w.eachLit(ctx, s, func(b *brush, p *level.Primitive, t int32) {
		area += float64(atlas.Face(p, t).Len()) / 2 * b.piece.pose.Scale * b.piece.pose.Scale
	})
	for _, p := range s.pieces() {
		triangles += level.Triangles(p.parts)
	}
	cell := max(float64(int(1)<<s.source.Level), math.Ceil(math.Sqrt(area/mostProbes)))
	w.light = light.NewField(cell)
	w.scatter(ctx, s, cell)
	found, err := w.plan.options.Baker.Light(ctx, w.light.Probes, w.meter.Share(tracingWork*triangles))
	if err == nil {
		err = w.light.Settle(ctx, found, w.meter.Share(settlingWork*triangles))
	}
	if err == nil && w.develop == nil {
		w.stops, w.develop, err = w.plan.options.Baker.Film(w.survey(ctx, s, area))
	}
	return err
}

// scatter puts probes all over a skin, a cell apart. Triangles that fall between them get one where there is none near.
func (w *painter) scatter(ctx context.Context, s *skin, cell float64) {
	view := w.plan.voxels
	voxels := grid.Cursor{Chunks: derived.Chunks(func(at world.Pos) *world.Chunk { return view.Chunk(world.ChunkKey{Pos: at}) }).Remembered()}
	add := func(b *brush, spot atlas.Spot) {
		own, normal := spot.Blend(spot.Within)
		at, turned := b.place(own, normal)
		w.light.Add(at, turned, w.isRock(spot.Material()), func() (mgl64.Vec3, bool) { return w.lift(&voxels, at, widen(turned)) })
	}
	w.eachLit(ctx, s, func(b *brush, p *level.Primitive, t int32) {
		atlas.Lattice(p, t, float32(cell/b.piece.pose.Scale), func(spot atlas.Spot) { add(b, spot) })
	})
	w.eachLit(ctx, s, func(b *brush, p *level.Primitive, t int32) {
		add(b, atlas.Spot{Primitive: p, Triangle: t, Within: middle})
	})
}

// lift returns where a point of a surface sees the light from, or false if it is buried. A voxel's own face stays where it is. Any
// other surface runs through the voxels' steps, so it is lifted clear of them, as the renderer does with smooth rock.
func (w *painter) lift(voxels *grid.Cursor, at, normal mgl64.Vec3) (mgl64.Vec3, bool) {
	// Voxels. The steps of a slope stand up to 0.87 out of its mean, and so do those of a turned prefab.
	const hair, step, clearance = 1.0 / 64, 0.3, 0.9
	table := w.plan.voxels.World.Materials
	solid := func(out float64) world.MaterialID {
		if id := voxels.At(world.PosAt(at.Add(normal.Mul(out)))); id != world.Air && !surface.Clear(table.At(id)) {
			return id
		}
		return world.Air
	}
	square := max(math.Abs(normal[0]), math.Abs(normal[1]), math.Abs(normal[2])) > 1-1e-6
	out := hair
	for id := solid(out); id != world.Air; id = solid(out) {
		// Through rock, but not up through a crate that stands on it.
		if out += step; out > farthestRock || !w.isRock(id) && (square || out > clearance+step) {
			return at, false
		}
	}
	for !square && out < clearance && solid(out+step) == world.Air {
		out += step
	}
	return at.Add(normal.Mul(out)), true
}

// survey returns the radiance of points spread evenly over a skin of so many square voxels.
func (w *painter) survey(ctx context.Context, s *skin, area float64) (radiance [][3]float32) {
	const points = 1 << 14
	var passed float64
	w.eachLit(ctx, s, func(b *brush, p *level.Primitive, t int32) {
		passed += float64(atlas.Face(p, t).Len()) / 2 * b.piece.pose.Scale * b.piece.pose.Scale
		for float64(len(radiance))+0.5 < passed/area*points {
			// The R2 sequence, folded into the triangle.
			_, u := math.Modf(0.7548776662 * float64(len(radiance)))
			_, v := math.Modf(0.5698402910 * float64(len(radiance)))
			if u+v > 1 {
				u, v = 1-u, 1-v
			}
			shares := mgl32.Vec3{float32(u), float32(v), float32(1 - u - v)}
			radiance = append(radiance, b.radianceAt(atlas.Spot{Primitive: p, Triangle: t, Shares: shares, Within: shares}))
		}
	})
	return radiance
}

// expose gives the baked exposure to what the engine lights itself: glass that glows, and the lamps, which then suit what moves.
func (w *painter) expose(l *level.Level) {
	gain := math.Exp2(w.stops)
	l.Materials, l.Nodes, l.Extras = slices.Clone(l.Materials), slices.Clone(l.Nodes), level.Extras{}
	put(l.Extras, exposureKey, math.Round(w.stops*1000)/1000+0)
	for i := range l.Materials {
		l.Materials[i].Emission *= float32(gain)
	}
	for i, n := range l.Nodes {
		if n.Light != nil {
			brighter := *n.Light
			brighter.Intensity, brighter.Range = brighter.Intensity*gain, brighter.Range*math.Sqrt(gain)
			l.Nodes[i].Light = &brighter
		}
	}
}
