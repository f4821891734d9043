package procgen

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/scene/property"
	"karst/world"
)

var rockV1 = kind{
	Info{
		Name: "rock", Title: "Plain rock", Version: 1,
		Help:   "Endless plain rock, with one dome at the origin. The seed has no effect.",
		Params: property.List{number("chamber_radius", "Dome radius", "voxels", "The size of the dome at the origin. 0 leaves the rock whole.", 0, 128, 40)},
		Presets: []Preset{
			{"Whole", map[string]float64{"chamber_radius": 0}}, {"Cell", map[string]float64{"chamber_radius": 30}}, {"Dome", map[string]float64{"chamber_radius": 128}},
		},
		Roles: []Role{{"rock", world.Plain("Rock", 164, 156, 144)}},
	},
	func(s settings) (Source, error) {
		return solids[*rock]{&rock{s.params["chamber_radius"], s.materials[0]}}, nil
	},
}

// rock is one material without end, but for a dome whose floor is at height 0.
type rock struct {
	radius   int
	material world.MaterialID
}

func (r *rock) Untouched(world.ChunkKey) bool { return false }

func (r *rock) Chunk(key world.ChunkKey) *world.Chunk {
	whole, f := world.UniformChunk(r.material), raster.FrameOf(key)
	dome := fixed.Box{Min: fixed.Vec{X: -r.radius, Y: -r.radius}, Max: fixed.Vec{}.Offset(r.radius)}
	if !dome.Overlaps(&f.Box) {
		return whole
	}
	// A cell is air only if its corner farthest from the origin is within the dome.
	cell := 1 << key.Level
	farthest := func(lo int) int { return min(max(-lo, lo+cell), r.radius) }
	var air raster.Layer
	for z := range world.ChunkSize {
		for y := range world.ChunkSize {
			dy, dz := farthest(f.Box.Min.Y+y*cell), farthest(f.Box.Min.Z+z*cell)
			half := fixed.Sqrt(max(r.radius*r.radius-dy*dy-dz*dz, 0)) >> key.Level
			first := f.Box.Min.X >> key.Level
			if x0, x1 := max(-half-first, 0), min(half-first, world.ChunkSize)-1; x0 <= x1 {
				air.AddSpan(x0, x1, y, z)
			}
		}
	}
	return whole.Map(func(i int, b *world.Brick) *world.Brick {
		if m := air.Mask(i); m != nil {
			return b.Without(m)
		}
		return b
	})
}

func rockCameras(Source) []world.Camera {
	return []world.Camera{camera("Chamber", fixed.Vec{X: -22, Y: -8, Z: 16}, fixed.Vec{X: 30, Y: 10, Z: 12}, 65)}
}

var rockTemplate = blueprint{
	TemplateInfo{"rock", "Solid rock", "Endless plain rock, and one small chamber to dig out from."},
	&rockV1, "cave", rockCameras, homeAt(world.Pos{-128, -128, -64}, world.Pos{256, 256, 192}),
}
