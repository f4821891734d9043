// Package geology works out what water and gravity do to the rock about a point: dripstone, flowstone, rubble and wear.
// It reads sets of voxels and gives others, so it knows nothing of layers or mirrors. All is in integers, so that
// a script's cave is the same on every machine. Shares and unit vectors are in parts of [One].
package geology

import (
	"math"

	"karst/tools/brush/internal/noise"
	"karst/world"
)

// One is the whole of a share, the length of a unit vector and a full turn of a wave.
const One = 256

// A State is the world at one time. What is neither rock nor air, such as water, bears nothing.
type State struct{ Rock, Air *Voxels }

// Ground is what a dab reads.
type Ground struct {
	Start, Now State   // before the stroke, and before this dab
	Allowed    *Voxels // what the masks pass
	Own        *Voxels // what is of the brush's materials now
	Resists    *Voxels // what water does not wear
	Stopped    func() bool
}

// A Beat is how a dab comes about.
type Beat uint8

// The beats. A click must make something worth keeping, while a drag passes over each place about four times.
const (
	Pressed Beat = iota
	Dragged
	Held
)

// A Dab is one application of a brush.
type Dab struct {
	Ground
	Centre   world.Pos
	Heading  world.Pos // from the last dab, if any
	Beat     Beat
	Radius   int
	Strength int
	Tones    int    // how many materials it may lay, from dark to light
	Pattern  uint32 // seeds what stays in place from stroke to stroke
	Seed     uint32 // seeds the rest
}

// A Change is what a dab does.
type Change struct {
	Added, Removed *Voxels
	Tones          []*Voxels // they share out Added, and may reach beyond it
}

func (d *Dab) newChange() Change {
	c := Change{Added: NewVoxels(nil), Removed: NewVoxels(nil)}
	for range d.Tones {
		c.Tones = append(c.Tones, NewVoxels(nil))
	}
	return c
}

// put adds a voxel, unless it has been already. shade is a share of the way through the tones.
func (c Change) put(p world.Pos, shade int) {
	if !c.Added.Has(p) {
		c.Added.set(p)
		c.Tones[clamp(shade, 0, One-1)*len(c.Tones)/One].set(p)
	}
}

// grow is put for air that the masks pass.
func (d *Dab) grow(c Change, p world.Pos, shade int) {
	if d.Now.Air.Has(p) && d.Allowed.Has(p) {
		c.put(p, shade)
	}
}

// attached drops what a mask has parted from the rock.
func (d *Dab) attached(c Change) Change {
	if d.Stopped() {
		return d.newChange()
	}
	c.Added = c.Added.joinedTo(d.Now.Rock)
	return c
}

// base returns the state that a coat is measured from. Within a stroke that is its start, so that dabs merge
// into one even coat. A brush that is held still adds another now and then; between those there is none.
func (d *Dab) base() (_ State, due bool) {
	if d.Beat != Held {
		return d.Start, true
	}
	return d.Now, d.Seed%4 == 0
}

// lot returns 0 to One-1, evenly, for a place and a purpose.
func lot(p world.Pos, seed uint32, purpose int) int {
	return int(noise.White(p, seed*64+uint32(purpose))) >> 8
}

// patches returns smooth noise from 0 to One-1 that is the same all the way down a column.
func patches(p world.Pos, size int, seed uint32, purpose int) int {
	return int(noise.Plan(p, int32(max(size, 1)), seed*64+uint32(purpose)))
}

// wave is within 6% of One times the sine of a phase.
func wave(phase int) int {
	t := phase & (One/2 - 1)
	height := t * (One/2 - t) * 16 / One
	if phase&(One/2) != 0 {
		return -height
	}
	return height
}

func clamp(n, least, most int) int { return min(max(n, least), most) }
func abs(n int) int                { return max(n, -n) }

// root is exact for the numbers here, as IEEE 754 rounds it correctly.
func root(n int) int { return int(math.Sqrt(float64(max(n, 0)))) }

// mix goes a share of the way from a to b.
func mix(a, b, share int) int { return a + (b-a)*share/One }

// floorDiv divides by a positive number, rounding down.
func floorDiv(n, by int) int { return (n - (n%by+by)%by) / by }

type vector [3]int

func vectorOf(p world.Pos) vector { return vector{int(p[0]), int(p[1]), int(p[2])} }

func (v vector) dot(w vector) int     { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }
func (v vector) length() int          { return root(v.dot(v)) }
func (v vector) plus(w vector) vector { return vector{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

// times scales by a share.
func (v vector) times(share int) vector {
	return vector{v[0] * share / One, v[1] * share / One, v[2] * share / One}
}

func (v vector) cross(w vector) vector {
	return vector{v[1]*w[2] - v[2]*w[1], v[2]*w[0] - v[0]*w[2], v[0]*w[1] - v[1]*w[0]}
}

// unit leaves the zero vector as it is.
func (v vector) unit() vector {
	const fine = 16
	length := max(root(v.dot(v)*fine*fine), 1)
	return vector{v[0] * One * fine / length, v[1] * One * fine / length, v[2] * One * fine / length}
}

// along returns the part of v that lies in the plane with a unit normal.
func (v vector) along(normal vector) vector { return v.plus(normal.times(-v.dot(normal) / One)) }

// voxel returns the nearest to a point that is given in parts of One.
func (v vector) voxel() world.Pos {
	return world.Pos{int32(floorDiv(v[0]+One/2, One)), int32(floorDiv(v[1]+One/2, One)), int32(floorDiv(v[2]+One/2, One))}
}

func offset(p world.Pos, x, y, z int) world.Pos {
	return p.Add(world.Pos{int32(x), int32(y), int32(z)})
}

func atHeight(p world.Pos, z int) world.Pos { return world.Pos{p[0], p[1], int32(z)} }

// compass is eight level unit vectors.
var compass = [8]vector{{256, 0}, {181, 181}, {0, 256}, {-181, 181}, {-256, 0}, {-181, -181}, {0, -256}, {181, -181}}
