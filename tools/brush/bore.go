package brush

import (
	"context"
	"errors"
	"math"
	"slices"

	"karst/tools/chart"
	"karst/world"
)

// The range of [Tunnel.Radius], in voxels.
const (
	MinTunnelRadius = 4
	MaxTunnelRadius = 64
)

// A Tunnel is what a [Bore] digs: an arch about twice its radius wide and one and
// a half high, whose floor lies four fifths of the radius under the eye.
type Tunnel struct {
	Radius    int     // clamped to MinTunnelRadius..MaxTunnelRadius
	Roughness float64 // of the walls and roof, 0 to 1
	Seed      uint32
}

// DefaultTunnel returns a tunnel that a person walks through upright, at 10 cm a voxel.
func DefaultTunnel() Tunnel { return Tunnel{Radius: 22, Roughness: 0.8} }

// EyeHeight returns how many voxels of air the tunnel leaves under the eye's own.
func (t Tunnel) EyeHeight() int32 {
	return int32(min(max(t.Radius, MinTunnelRadius), MaxTunnelRadius)) * 4 / 5
}

// ErrEyeBuried is returned by [Bore.To] when it cannot free the eye.
var ErrEyeBuried = errors.New("a layer above this one is solid here: dig in a higher layer")

// A Bore digs ahead of a moving eye, as one step of history. It is not safe for concurrent use.
type Bore struct {
	canvas           canvas
	rock             Brush
	started          bool
	eye, centre, tip world.Pos // of the last frame; centre and tip are the middles of dabs, as cells of the chart
	chart            chart.Chart
}

// NewBore begins to dig.
func NewBore(t Target, tunnel Tunnel) (*Bore, error) {
	d, err := newCanvas(t)
	if err != nil {
		return nil, err
	}
	radius := min(max(tunnel.Radius, MinTunnelRadius), MaxTunnelRadius)
	// Noise takes at most two fifths of the radius, which leaves headroom.
	rock := Brush{Form: Rock, Radius: radius, Roughness: min(tunnel.Roughness, 1) * 2 / 3, Grain: max(radius*3/5, 4), Seed: tunnel.Seed}
	return &Bore{canvas: d, rock: rock}, nil
}

// Slopes of the gaze, as rise over run. A glance of under 14 degrees digs level,
// and no gaze digs a ramp steeper than 27. Beyond 63 the [Course] is a shaft.
const (
	levelGaze    = 0.25
	steepestRamp = 0.5
	shaftGaze    = 2
)

// To digs from the last eye to this one, however far, and a radius on along the
// direction. Both are in voxel coordinates. The floor follows the eye's height,
// ignoring small wobbles, so flying straight down digs a shaft. The eye's own
// path is cleared whatever the masks say. It reports whether [Bore.World] is a new one.
func (b *Bore) To(ctx context.Context, eye, direction [3]float64, progress Progress) (bool, error) {
	if sum := eye[0] + eye[1] + eye[2] + direction[0] + direction[1] + direction[2]; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return false, errors.New("the eye and its direction must be finite")
	}
	next, radius := *b, b.rock.radius()
	next.eye = world.NewRay(eye, [3]float64{1}).Cell
	if !b.started || !b.chart.Suits(b.chart.Local(eye)) {
		next.chart = chart.At(b.canvas.target.Masks.Globe, eye)
	}
	next.centre = world.PosAt(next.chart.Local(eye))
	if !next.chart.Round() {
		next.centre = next.eye
	}
	next.centre[2] -= radius*4/5 - radius/2
	lastEye, lastCentre := next.eye, next.centre
	if b.started {
		slack := radius / 10
		lastEye, lastCentre = b.eye, b.centre
		if next.chart != b.chart {
			lastCentre = world.PosAt(next.chart.Local(b.chart.World(b.centre.Middle())))
		}
		next.centre[2] = min(max(b.centre[2], next.centre[2]-slack), next.centre[2]+slack)
	}
	if err := checkSegment(lastEye, next.eye); err != nil {
		return false, err
	}
	next.tip, next.started = next.centre.Add(ahead(next.chart.Direction(eye, direction), float64(radius))), true
	if b.started && next.eye == b.eye && next.tip == b.tip {
		return false, nil
	}
	centres := slices.AppendSeq([]world.Pos{lastCentre}, trail(lastCentre, next.centre, false))
	centres = slices.AppendSeq(centres, trail(next.centre, next.tip, false))
	path := slices.AppendSeq([]world.Pos{lastEye}, trail(lastEye, next.eye, false))
	sweeps := (len(centres)/dabsPerSweep+1)*(1+speckSweeps) + len(path)/dabsPerSweep + 1
	changed, err := next.canvas.edit(ctx, progress, sweeps, func(r *run) { b.dig(r, next.chart, centres, path) })
	if err == nil {
		*b = next
	}
	return changed, err
}

func (b *Bore) dig(r *run, c chart.Chart, centres, path []world.Pos) {
	radius, mirror := b.rock.radius(), r.target.Mirror
	for batch := range slices.Chunk(centres, dabsPerSweep) {
		arch := b.rock.dabs(radius, batch...)
		arch.Cut = radius - 1 - radius/2
		var dug world.Shape = arch
		if c.Round() {
			dug, batch = b.archesAt(c, r.target.Masks.Globe, batch)
		}
		r.erase(mirror.of(dug))
		r.dropSpecks(mirror.of(b.rock.around(batch...)), false)
	}
	r.target.Masks, r.limit = Masks{Globe: r.target.Masks.Globe}, world.Everywhere
	for batch := range slices.Chunk(path, dabsPerSweep) {
		r.erase(mirror.of(Brush{}.dabs(2, batch...)))
	}
	if r.err == nil && r.now.At(path[len(path)-1]) != world.Air {
		r.err = ErrEyeBuried
	}
}

// ahead returns the offset to dig towards. It shrinks to nothing as the gaze turns vertical.
func ahead(direction [3]float64, reach float64) world.Pos {
	flat := math.Hypot(direction[0], direction[1])
	if flat == 0 {
		return world.Pos{}
	}
	length := math.Hypot(flat, direction[2])
	part := func(c float64) int32 { return int32(math.Round(c / length * reach)) }
	return world.Pos{part(direction[0]), part(direction[1]), part(flat * rampOf(direction[2]/flat))}
}

// rampOf returns the slope that is dug for the slope of a gaze.
func rampOf(gaze float64) float64 {
	return math.Copysign(min(max(math.Abs(gaze)-levelGaze, 0)*2, steepestRamp), gaze)
}

// Course returns the unit step that carries an eye along what a [Bore] digs for a
// gaze: level, up or down a ramp, or in a shaft.
func Course(gaze [3]float64) [3]float64 {
	flat := math.Hypot(gaze[0], gaze[1])
	if math.Abs(gaze[2]) >= shaftGaze*flat {
		return [3]float64{2: math.Copysign(1, gaze[2])}
	}
	slope := rampOf(gaze[2] / flat)
	run := 1 / math.Hypot(1, slope)
	return [3]float64{gaze[0] / flat * run, gaze[1] / flat * run, slope * run}
}

// World returns the world with the tunnel so far: [Bore.Start] until a voxel has changed.
func (b *Bore) World() *world.World { return b.canvas.world() }

// Label names the tunnel for the history.
func (b *Bore) Label() string { return "Dig tunnel" }
