// Package wind sways plants and cloth, and raises waves, as a pure function of the clock.
//
// No ray knows of it. Each chunk near the eye that has something to sway gets a second form in the mirror, a [piece], with
// a list of its loose voxels and how far each is from what holds it. shaders/sway.comp rewrites the piece's bricks from that list.
// While the wind plays, each frame moves a fixed number of voxels, so far chunks take turns; stills, films and a paused picture are exact.
// An edited chunk is drawn at rest until its list is made again.
package wind

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/internal/sky"
	"karst/render/look"
	"karst/world"
)

// Params is WindParams in shaders/wind_params.glsl.
type Params struct {
	Air
	Sea
}

// Air is what moves plants and cloth. Its level directions are east and north, and a push of 1 is [MostShift] at a tip.
type Air struct {
	Lean, Heading [2]float32 // the steady push, and the unit direction downwind
	Centre        [3]float32 // of a globe
	Round         uint32
	Sway          float32 // what the gusts are multiplied by
	Flutter       float32 // and cloth's ripples
	_             [2]uint32
	Bends         [levels]float32 // voxels that a push of 1 moves each level by
	Gusts         [2 * len(gustBands)]Gust
	Ripples       [3]Gust // of cloth, for which only the length of a push counts. The last runs straight down
}

// A Gust is a sine wave that travels through the air. Angles are in 2^32nds of a turn, so they are exact anywhere in a world.
type Gust struct {
	Steps [3]int32 // for each voxel
	Phase uint32   // at the origin
	Push  [2]float32
	_     [2]uint32
}

// Sea is the waves of open water, on the two axes of the grid that are nearest to level.
type Sea struct {
	Slope  float32 // its standard deviation along an axis; 0 if there are no waves
	Breaks float32 // standard deviations of height above which a crest is white
	_      [2]uint32
	Waves  [2 * waveBands]Wave
}

// A Wave is one sine of the [Sea].
type Wave struct {
	Steps  [2]uint32 // as a gust's, less whole turns
	Phase  uint32
	Voxels float32    // its length
	Along  [2]float32 // the unit direction that it runs in
	Slope  float32
	Crest  float32 // its part in the height that breaks
}

// MostShift is the voxels along an axis by which anything moves.
const MostShift = 5

// A band is the waves of one length. They run in eight fixed directions, and the two nearest to the wind share its strength.
// So no length, speed or direction follows the wind, and changing that never makes the pattern race.
type band struct {
	voxels, seconds float64 // between crests
	skew            float64 // radians from downwind
	climb           float64 // turns for each voxel up, against those for one downwind
}

// gustBands are in voxels and not metres, as the plants are.
var gustBands = [...]band{{260, 5.3, 0.15, 0}, {97, 2.3, -0.3, 0.2}, {37, 1.21, 0.45, 0.4}, {61, 0.57, -0.2, 0.3}}

// clothBand runs down a banner, as well as out along a flag. A billow only runs down.
var clothBand, billow = band{34, 0.83, 0, -0.7}, band{voxels: 64, seconds: 1.47}

// each calls visit with the direction of a band's two waves, their shares of its amplitude and their phases.
func (b band) each(n int, heading, seconds float64, visit func(i int, along mgl64.Vec2, share float64, phase uint32)) {
	const apart, golden = math.Pi / 4, 0.6180339887
	first := float64(n) * golden * apart
	at := (heading + b.skew - first) / apart
	for i := range 2 {
		way := math.Floor(at) + float64(i)
		sin, cos := math.Sincos(first + way*apart)
		start := (float64(int(way)&7) + 8*float64(n)) * golden * golden * 7
		visit(i, mgl64.Vec2{cos, sin}, math.Cos((at-way)*math.Pi/2), angle(start-seconds/b.seconds))
	}
}

func angle(turns float64) uint32 { return uint32(uint64((turns - math.Floor(turns)) * (1 << 32))) }

func pair(v mgl64.Vec2) [2]float32 { return [2]float32{float32(v[0]), float32(v[1])} }

// Ground is where the wind blows.
type Ground struct {
	Globe       world.Globe
	Eye         mgl64.Vec3
	VoxelMetres float64
}

// level returns the grid's axes with the most upright last, as shaders/up.glsl has them, which way that one is up, and the wind's heading in the other two.
func (g Ground) level(wind mgl64.Vec2) (axes [3]int, up, heading float64) {
	over := g.Globe.Up(g.Eye)
	axes = [3]int{0, 1, 2}
	if x, y, z := math.Abs(over[0]), 1.07*math.Abs(over[1]), 1.15*math.Abs(over[2]); y > z && y >= x {
		axes = [3]int{2, 0, 1}
	} else if x > z && x > y {
		axes = [3]int{1, 2, 0}
	}
	// In steps, so that a still picture's plants need not move with every move of the eye.
	const steps = 16
	for i := range over {
		over[i] = math.Round(over[i]*steps) * steps
	}
	way := g.Globe.Compass(g.Globe.Centre.Add(over)).Mul3x1(wind.Vec3(0))
	return axes, math.Copysign(1, over[axes[2]]), math.Atan2(way[axes[1]], way[axes[0]])
}

// At returns the wind of a look at a time. The look must blow.
func At(l *look.Look, g Ground, seconds float64) (p Params) {
	wind := sky.Wind(&l.Weather)
	speed, downwind := l.Weather.Wind*l.Wind.Sway, wind.Normalize()
	axes, up, heading := g.level(wind)
	p.Heading, p.Lean = pair(downwind), pair(downwind.Mul(min(0.07*speed, 0.62)))
	p.Sway, p.Flutter = float32(min(0.17*speed, 0.5+0.01*speed, 0.7)), float32(min(0.11*speed, 0.4+0.0125*speed, 0.65))
	if g.Globe.Round() {
		p.Centre, p.Round = [3]float32{float32(g.Globe.Centre[0]), float32(g.Globe.Centre[1]), float32(g.Globe.Centre[2])}, 1
	}
	for level := range p.Bends {
		p.Bends[level] = float32(bend(level))
	}
	fill := func(into []Gust, b band, n int, strength float64) {
		b.each(n, heading, seconds, func(i int, along mgl64.Vec2, share float64, phase uint32) {
			into[i].Phase = phase
			for j, turns := range along.Vec3(up * b.climb) {
				into[i].Steps[axes[j]] = int32(turns / b.voxels * (1 << 32))
			}
			into[i].Push = pair(mgl64.Rotate2D(math.Atan2(along[1], along[0]) - heading).Mul2x1(downwind).Mul(share * strength))
		})
	}
	gale := min(l.Weather.Wind/15, 1)
	for n, strength := range [len(gustBands)]float64{0.4, 0.32, 0.26 - 0.1*gale, 0.3 * gale} {
		fill(p.Gusts[2*n:], gustBands[n], n, strength)
	}
	fill(p.Ripples[:], clothBand, len(gustBands), 1)
	p.Ripples[2].Steps[axes[2]], p.Ripples[2].Phase = int32(-up/billow.voxels*(1<<32)), angle(-seconds/billow.seconds)
	if l.Wind.Waves > 0 {
		p.Sea = seaAt(l, g.VoxelMetres, heading, seconds)
	}
	return p
}
