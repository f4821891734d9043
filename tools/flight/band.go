package flight

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/course"
)

const (
	spacing = 2.0 // voxels between the points of a band
	// stiffness is the square of the length, in voxels, over which a band rounds a corner that it is free to.
	stiffness = 16 * 16
	// shyness is the cost of a voxel's way that touches rock, in voxels of way. It holds a taut band about two thirds of roomy off a corner.
	shyness = 10
	// A band settles in rounds of sweeps. Its points are spread evenly again between rounds.
	rounds, sweeps = 4, 3
	widestBump     = 64 // points to each side
)

// A band is a line through the air that is taut, stiff and shy of rock. No move of it ever takes a part into rock.
type band struct {
	*air
	points []point
	pins   []int // the indexes of the points that stay, rising, with both ends
}

type point struct {
	at, away mgl64.Vec3
	room     float64
}

func (a *air) pointAt(p mgl64.Vec3) point {
	room, away := a.room(p)
	return point{p, away, room}
}

func (a *air) joins(p, q point) bool {
	return min(p.room, q.room) >= 2*grazing && (p.room+q.room-2*grazing > q.at.Sub(p.at).Len() || a.clear(p.at, q.at))
}

// relaxed returns some ways, each of which begins where the last ends, as one smooth line through those ends.
func (a *air) relaxed(ctx context.Context, ways [][]mgl64.Vec3) ([][]mgl64.Vec3, error) {
	ways = slices.Clone(ways)
	for range rounds {
		b := band{air: a, points: []point{a.pointAt(ways[0][0])}, pins: []int{0}}
		for _, way := range ways {
			b.points = append(b.points, a.spread(way)[1:]...)
			b.pins = append(b.pins, len(b.points)-1)
		}
		for sweep := range sweeps {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			b.sweep(sweep)
		}
		for i := range ways {
			ways[i] = nil
			for _, p := range b.points[b.pins[i] : b.pins[i+1]+1] {
				ways[i] = append(ways[i], p.at)
			}
		}
	}
	for i := range ways {
		ways[i] = a.rounded(a.rounded(ways[i]))
	}
	return ways, nil
}

// spread returns points at even steps along a way, and the corners that those would cut into rock.
func (a *air) spread(way []mgl64.Vec3) []point {
	c := course.Through(way, false, 0)
	steps, points, passed := max(math.Round(c.Length()/spacing), 1), []point{a.pointAt(way[0])}, 1
	for i := 1.0; i <= steps; i++ {
		at, _ := c.At(c.Length() * i / steps)
		if i == steps {
			at = way[len(way)-1]
		}
		next, before := a.pointAt(at), c.Before(c.Length()*i/steps)
		if !a.joins(points[len(points)-1], next) {
			for _, corner := range before[min(passed, len(before)):] {
				points = append(points, a.pointAt(corner))
			}
		}
		points, passed = append(points, next), max(len(before), 1)
	}
	return points
}

// rounded cuts each corner of a way, where there is room to.
func (a *air) rounded(way []mgl64.Vec3) []mgl64.Vec3 {
	cut := []mgl64.Vec3{way[0]}
	for i := 1; i < len(way)-1; i++ {
		if in, out := between(way[i], way[i-1], 0.25), between(way[i], way[i+1], 0.25); a.clear(in, out) {
			cut = append(cut, in, out)
		} else {
			cut = append(cut, way[i])
		}
	}
	return append(cut, way[len(way)-1])
}

// sweep moves the band by bumps of each width, since moving one point at a time would take thousands of sweeps to straighten it.
func (b *band) sweep(phase int) {
	for half := widestBump; half >= 1; half /= 2 {
		for i, pin := range b.pins {
			first, last := max(pin-half, b.pins[max(i-1, 0)]), min(pin+half, b.pins[min(i+1, len(b.pins)-1)])
			b.bend(first, last, func(j int) float64 { // it turns the band about the pin
				side := float64(max(last-pin, 1))
				if j < pin {
					side = float64(pin - first)
				}
				return float64(j-pin) * bump(float64(j-pin)/side)
			})
			for centre := pin + half + phase*half/sweeps; i+1 < len(b.pins) && centre+half <= b.pins[i+1]; centre += half {
				b.bend(centre-half, centre+half, func(j int) float64 { return bump(float64(j-centre) / float64(half)) })
			}
		}
	}
}

// bump is 1 at 0, and falls smoothly to 0 at -1 and 1.
func bump(x float64) float64 { return (1 - x*x) * (1 - x*x) }

// bend moves the points between two, each by its weight's share of the one step that most lowers the energy.
func (b *band) bend(first, last int, weightOf func(int) float64) {
	if last-first < 2 {
		return
	}
	from, to := max(first-1, 0), min(last+1, len(b.points)-1)
	was, weights := b.points[from:to+1], make([]float64, to+1-from)
	for j := first + 1; j < last; j++ {
		weights[j-from] = weightOf(j)
	}
	const pull, bending, push = 1 / spacing, stiffness / (spacing * spacing * spacing), shyness * spacing / (roomy * roomy)
	var slope mgl64.Vec3
	curvature := 0.0
	add := func(strength, weight float64, strain mgl64.Vec3) {
		slope, curvature = slope.Add(strain.Mul(strength*weight)), curvature+strength*weight*weight
	}
	for j, p := range was {
		if p.room < roomy {
			add(push, weights[j], p.away.Mul(p.room-roomy))
		}
		if j >= 1 {
			add(pull, weights[j]-weights[j-1], p.at.Sub(was[j-1].at))
		}
		if j >= 2 {
			add(bending, weights[j]-2*weights[j-1]+weights[j-2], kink(was[j-2:]))
		}
	}
	energy := func(points []point) (sum float64) {
		for j, p := range points {
			if sum += push * (roomy - p.room) * (roomy - p.room); j >= 1 {
				sum += pull * p.at.Sub(points[j-1].at).LenSqr()
			}
			if j >= 2 {
				sum += bending * kink(points[j-2:]).LenSqr()
			}
		}
		return sum
	}
	const tries, unseen = 3, 0.01 // voxels
	step, moved, before := slope.Mul(-1/max(curvature, 1e-9)), make([]point, len(was)), energy(was)
	for try := 0; try < tries && step.Len()*max(slices.Max(weights), -slices.Min(weights)) > unseen; try, step = try+1, step.Mul(1.0/3) {
		if b.shift(was, moved, weights, step) && energy(moved) < before {
			copy(was, moved)
			return
		}
	}
}

func kink(p []point) mgl64.Vec3 { return p[0].at.Add(p[2].at).Sub(p[1].at.Mul(2)) }

// shift fills moved with some points after a step, and reports whether they are still in the air.
func (b *band) shift(points, moved []point, weights []float64, step mgl64.Vec3) bool {
	for j, p := range points {
		if moved[j] = p; weights[j] != 0 {
			moved[j] = b.pointAt(p.at.Add(step.Mul(weights[j])))
		}
		// Straightening must not cost a point what little room it has.
		if moved[j].room < min(p.room, ample) || j > 0 && !b.joins(moved[j-1], moved[j]) {
			return false
		}
	}
	return true
}
