package stonework

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
)

// Taper returns what is left of a roof's half width at w of its height. The pitch eases towards the eaves.
func Taper(half, w, height int) int {
	left := max(height-w, 0) << fixed.Shift / height
	flare := left * left >> fixed.Shift
	flare = flare * flare >> fixed.Shift
	return half * (4*left + flare*flare>>fixed.Shift) / 5 >> fixed.Shift
}

// Cone builds a hollow round roof on a voxel, with a finial, and returns the height of both.
func (m *Mason) Cone(at fixed.Vec, radius, height int) (top int) {
	outline := func(w int) int { return Taper(radius*csg.Fine, w, height) + csg.Fine/2 }
	inside := csg.Lathe(at, 0, height, func(w int) int { return min(outline(w+3)-3*csg.Fine, (radius-7)*csg.Fine) })
	m.Add(csg.Minus(csg.Lathe(at, 0, height, outline), inside), m.tiled(func(p fixed.Vec) int { return around(at, p, radius*2/3) }))
	return height + m.Finial(at.Add(fixed.Vec{Z: height}), min(radius/3, 8))
}

// Finial builds a gilded spike on a roof's point, and returns its height.
func (m *Mason) Finial(at fixed.Vec, height int) int {
	m.Detail(1, csg.Drum(at, 0, -2, height), csg.Plain(Gold))
	m.Detail(1, csg.Ball(at, 1, 1), csg.Plain(Gold))
	return height
}

// A Roof has its ridge along u, over a frame's origin, which is at the height of the eaves.
type Roof struct {
	Length, Half, Height int
	Hipped               bool      // its ends slope too
	Gable                csg.Paint // of ends that do not
}

// Roof builds a hollow roof. Its covering stands out by [Eaves] all round.
func (m *Mason) Roof(f csg.Frame, r Roof) {
	half := r.Half + Eaves
	// section is the roof at a height, less a margin.
	section := func(w, margin int) (u0, u1, v0, v1 int) {
		v, end := Taper(half, w, r.Height), -Eaves
		if r.Hipped {
			end = min(half-v, r.Length/2+Eaves) - Eaves + margin
		}
		return end, r.Length - end, margin - v, v - margin
	}
	inside := f.Loft(0, r.Height, func(w int) (int, int, int, int) { return section(w+2, 2) })
	shell := csg.Minus(f.Loft(0, r.Height-1, func(w int) (int, int, int, int) { return section(w, 0) }), inside)
	m.Add(shell, m.Tiled(f))
	if !r.Hipped {
		for _, end := range [][3]int{{0, 2, -Eaves}, {r.Length - 2, r.Length, r.Length + Eaves}} {
			m.Add(csg.Both(inside, f.Box(end[0], end[1], -r.Half, r.Half, 0, r.Height)), r.Gable)
			m.Add(csg.Both(shell, f.Box(end[2], end[2], -half, half, 0, r.Height)), csg.Plain(Timber))
		}
	}
	u0, u1, _, _ := section(r.Height, 0)
	m.Add(f.Box(u0, u1, 0, 0, r.Height-1, r.Height), csg.Plain(m.Tiles))
	for u := u0; u <= u1; u += 4 {
		m.Detail(0, f.Box(u, u, 0, 0, r.Height, r.Height+1), csg.Plain(m.Tiles))
	}
	if r.Height >= 30 {
		m.Finial(f.At(u0, 0, r.Height+1), 4)
		m.Finial(f.At(u1, 0, r.Height+1), 4)
	}
}

// Eaves is how far a roof stands out from its walls.
const Eaves = 3
