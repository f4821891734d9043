package teardown

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/vox/internal/grid"
	"karst/world"
)

// glowShift gives the edge of the cubes that each get one light: 3.2 m.
const glowShift = 5

// A glow is the light of the faces in one such cube.
type glow struct {
	light  mgl64.Vec3 // linear radiance, times the faces that have it
	middle mgl64.Vec3 // the sum of their places, each times its brightness
	weight float64
	beside []world.Pos // the voxels in front of them
}

func (p *planner) noteGlow(glows map[world.Pos]*glow, corner world.Pos, b *world.Brick) {
	if !p.GlowLights || !slices.ContainsFunc(b.Palette(), func(id world.MaterialID) bool { return p.table.At(id).Glows() }) {
		return
	}
	seen := grid.Cursor{Chunks: p.seen}
	for v := range b.Solid().Positions {
		m := p.table.At(b.At(v))
		if !m.Glows() {
			continue
		}
		rgb := m.Linear()
		light := mgl64.Vec3{float64(rgb[0]), float64(rgb[1]), float64(rgb[2])}.Mul(float64(m.Emission))
		for _, step := range world.Faces {
			next := corner.Add(v).Add(step)
			if p.solid[seen.At(next)] || !p.whole && !p.chosen.Region.Contains(next) {
				continue
			}
			cube := corner.Shr(glowShift)
			if glows[cube] == nil {
				glows[cube] = new(glow)
			}
			g, weight := glows[cube], light.Len()
			g.light, g.middle, g.weight, g.beside = g.light.Add(light), g.middle.Add(mgl64.Vec3(next.Point()).Mul(weight)), g.weight+weight, append(g.beside, next)
		}
	}
}

// lightGlows makes lamps of the brightest, each in the open next to what glows.
func (p *planner) lightGlows(glows map[world.Pos]*glow) {
	const most, faintest = 256, 0.02 // lights; their power
	for _, cube := range slices.SortedFunc(maps.Keys(glows), world.Pos.Compare) {
		g := glows[cube]
		// A convex thing shows a quarter of its area on average, and a white wall gives back 1/π of what it gets.
		light := g.light.Mul(voxelMetres * voxelMetres / (4 * math.Pi))
		power, middle := slices.Max(light[:]), g.middle.Mul(1/g.weight)
		if power < faintest {
			continue
		}
		at := slices.MinFunc(g.beside, func(a, b world.Pos) int { return cmp.Compare(middle.Sub(a.Point()).Len(), middle.Sub(b.Point()).Len()) })
		lamp := world.Lamp{Name: "Glow", At: mgl64.Vec3{0.5, 0.5, 0.5}.Add(at.Point()), Power: float32(power), Radius: 2}
		for i, c := range light {
			lamp.Colour[i] = uint8(math.Round(255 * math.Pow(c/power, 1/2.2))) // the game's gamma
		}
		p.glows = append(p.glows, lamp)
	}
	if slices.SortStableFunc(p.glows, func(a, b world.Lamp) int { return cmp.Compare(b.Power, a.Power) }); len(p.glows) > most {
		p.lose("Of %d places that glow, only the %d brightest get a light.", len(p.glows), most)
		p.glows = p.glows[:most]
	}
}
