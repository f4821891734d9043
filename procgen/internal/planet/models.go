package planet

import (
	"sync"

	"karst/procgen/internal/fixed"
)

// The room that a prop has, in voxels. It allows for a coarse level's error in the height of the ground.
const (
	tallestTree  = 120
	tallestStone = 40
	widestProp   = 36
	sunken       = 12 // under the ground
)

// The tones of a model. Each prop gives them roles.
const (
	core = iota // wood
	shade
	light
	tones
)

// A ball is a part of a model, whose Z is up, or of a cave.
type ball struct {
	at     fixed.Vec
	radius int
	tone   int
}

// A model is a plant, as the balls that each level draws.
type model struct {
	levels [lastPropLevel + 1][]ball
	height int
}

// add puts a ball in the levels from the finest to the coarsest.
func (m *model) add(finest, coarsest int, b ball) {
	for level := finest; level <= coarsest; level++ {
		m.levels[level] = append(m.levels[level], b)
	}
	m.height = max(m.height, b.at.Z+b.radius)
}

// taper yields a line of balls that overlap, and are no nearer to each other than a spacing.
func taper(from, to fixed.Vec, thick, thin, tone, spacing int, yield func(ball)) {
	d := to.Sub(from)
	length := max(fixed.Sqrt(d.Dot(d)), 1)
	for along := 0; ; {
		radius := thick + (thin-thick)*along/length
		yield(ball{from.Add(d.Times(along * fixed.One / length)), radius, tone})
		if along == length {
			return
		}
		along = min(along+max(radius, spacing), length)
	}
}

// limb adds a tapering line to the levels up to the coarsest.
func (m *model) limb(coarsest int, from, to fixed.Vec, thick, thin, tone int) {
	for level := range coarsest + 1 {
		taper(from, to, thick, thin, tone, voxel<<level, func(b ball) { m.add(level, level, b) })
	}
}

var taproot = fixed.Vec{Z: -(sunken - 4) * voxel}

// conifer has whorls of drooping boughs, which are lighter at their tips. From afar it is a cone.
func conifer(m *model, r *fixed.Rand, height int) {
	widest, first := height*r.Range(19, 24)/100, height/6
	m.limb(2, taproot, fixed.Vec{Z: height / 3}, voxel+height/70, voxel+height/120, core)
	m.limb(1, fixed.Vec{Z: height / 3}, fixed.Vec{Z: height}, height/16, voxel, shade)
	for z := height - 5*voxel; z > first; z -= r.Range(4*voxel, 5*voxel) + (height-z)/24 {
		reach := 2*voxel + widest*(height-z)/(height-first)
		for angle := r.Range(0, 60); angle < 360; angle += r.Range(38, 60) {
			from := fixed.Vec{Z: z}
			out := fixed.Heading(angle, -r.Range(16, 30)).Times(reach * r.Range(75, 108) / 100)
			mid := from.Add(out.Times(fixed.One * 2 / 3))
			m.limb(1, from.Add(out.Times(fixed.One/4)), mid, voxel*3/2+reach/11, voxel*5/4+reach/12, shade)
			m.limb(0, mid, from.Add(out), voxel*5/4+reach/12, voxel, light)
			m.add(1, 1, ball{from.Add(out.Times(fixed.One * 9 / 10)), voxel + reach/16, light})
		}
	}
	taper(fixed.Vec{Z: first + widest/2}, fixed.Vec{Z: height - 2*voxel}, widest*4/5, voxel, shade, 6*voxel, func(b ball) {
		b.tone = r.Range(shade, light)
		m.add(2, lastPropLevel, b)
	})
}

// tuft is a mass of leaves with smaller ones on it.
func tuft(m *model, r *fixed.Rand, coarsest int, at fixed.Vec, radius int) {
	m.add(0, 1, ball{at, radius * 4 / 5, shade})
	m.add(2, coarsest, ball{at, radius, r.Range(shade, light)})
	for i := range 16 {
		rise := r.Range(-25, 75)
		out := fixed.Heading(r.Range(0, 359), rise).Times(radius * 9 / 10)
		out.Z = out.Z * 3 / 4
		m.add(0, i&1, ball{at.Add(out), radius*r.Range(20, 38)/100 + voxel/2, shade + fixed.Clamp(rise/12, 0, 1)})
	}
}

func broadleaf(m *model, r *fixed.Rand, height int) {
	fork := fixed.Vec{X: r.Spread(2 * voxel), Y: r.Spread(2 * voxel), Z: height * 3 / 8}
	m.limb(2, taproot, fork, voxel*3/2+height/56, voxel+height/110, core)
	const boughs = 11
	for i := range boughs {
		// Boughs wind up the crown by the golden angle.
		out := fixed.Heading(i*137+r.Spread(20), 8+i*80/boughs).Times(height * r.Range(22, 28) / 100)
		out.Z *= 2
		m.limb(0, fork, fork.Add(out), voxel+height/160, voxel, core)
		tuft(m, r, lastPropLevel, fork.Add(out), height*r.Range(11, 14)/100)
	}
}

func bush(m *model, r *fixed.Rand, height int) {
	for range 3 {
		tuft(m, r, 2, fixed.Vec{X: r.Spread(height / 2), Y: r.Spread(height / 2), Z: height / 5}, height*r.Range(40, 60)/100)
	}
}

type modelSet struct{ conifers, broadleaves, bushes []model }

// models are the same for every seed, and made when first needed. Each list goes from small to large.
var models = sync.OnceValue(func() *modelSet {
	r := fixed.Seed(1).Rand()
	series := func(shape func(*model, *fixed.Rand, int), heights ...int) []model {
		made := make([]model, len(heights))
		for i, height := range heights {
			shape(&made[i], r, height*voxel)
		}
		return made
	}
	return &modelSet{series(conifer, 34, 44, 54, 64, 74, 84, 94, 106), series(broadleaf, 32, 40, 48, 54, 60, 66, 72, 78), series(bush, 6, 8, 10, 13)}
})
