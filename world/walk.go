package world

import "math"

// A Ray starts within a voxel. Keeping the voxel apart from the place in it
// makes a ray as precise a million voxels out as at the origin.
type Ray struct {
	Cell Pos
	Frac [3]float32 // 0 to 1 along each axis of Cell
	Dir  [3]float32 // of length 1
}

// NewRay returns the ray from a point, in voxel coordinates, along a direction of any length but zero.
func NewRay(from, along [3]float64) (r Ray) {
	length := math.Hypot(math.Hypot(along[0], along[1]), along[2])
	for axis, c := range from {
		cell := math.Floor(max(-Limit, min(c, Limit-1)))
		r.Cell[axis], r.Frac[axis], r.Dir[axis] = int32(cell), float32(max(0, min(c-cell, 1))), float32(along[axis]/length)
	}
	return r
}

// Bounds that keep the walk's arithmetic finite and its start strictly past the
// plane behind it. shaders/walk.glsl has the same two.
const (
	minSlope = 1e-20
	minFrac  = 1e-9
)

// MaxWalk is the farthest a ray goes, in voxels. Up to there float32 tells the
// crossing of one plane from that of the next.
const MaxWalk = 1 << 17

// Reciprocal returns the distance along the ray between two planes of each axis.
func (r Ray) Reciprocal() (inv [3]float32) {
	for axis, d := range r.Dir {
		inv[axis] = 1 / max(d, -d, minSlope)
	}
	return inv
}

// buriedReach is how far an eye inside rock sees through it, in voxels. It
// bounds how much buried rock such an eye causes to be generated.
const buriedReach = 256

// A Hit is where a ray met a voxel.
type Hit struct {
	Cell     Pos
	Normal   Pos // of the face it came in by; zero if it started there
	Distance float32
	Material MaterialID
}

// A walk is a ray mirrored so that it rises along every axis.
//
// The time at which it crosses a plane is computed afresh from the start, with
// the axis in its two lowest bits. So no two crossings tie, and the voxels a ray
// visits do not depend on how much empty space is skipped at a time. That is
// why the GPU, with other skips, finds the same hits bit for bit.
type walk struct {
	start, flip    Pos // flip is -1 on mirrored axes: x ^ -1 is -x - 1
	frac, dir, inv [3]float32
	cell           Pos   // mirrored
	crossed        int32 // the last crossing; -1 before the first
}

func newWalk(r Ray) walk {
	w := walk{inv: r.Reciprocal(), crossed: -1}
	for axis, d := range r.Dir {
		frac := r.Frac[axis]
		if d < 0 {
			w.flip[axis], frac, d = -1, 1-frac, -d
		}
		w.start[axis], w.frac[axis], w.dir[axis] = r.Cell[axis]^w.flip[axis], max(frac, minFrac), d
	}
	w.cell = w.start
	return w
}

// crossing returns when the ray reaches the plane so many voxels from its start,
// as the bits of a float32, which order as integers do.
func (w *walk) crossing(axis int, planes int32) int32 {
	t := float32(float32(planes)-w.frac[axis]) * w.inv[axis]
	return int32(math.Float32bits(t))&^3 | int32(axis)
}

func (w *walk) voxel() Pos {
	return Pos{w.cell[0] ^ w.flip[0], w.cell[1] ^ w.flip[1], w.cell[2] ^ w.flip[2]}
}

func (w *walk) distance() float32 { return math.Float32frombits(uint32(max(w.crossed, 0) &^ 3)) }

// leave moves to the first voxel beyond a box that holds the current one.
func (w *walk) leave(box Box) {
	w.crossed = math.MaxInt32
	for axis, flip := range w.flip {
		beyond := box.Max[axis]
		if flip != 0 {
			beyond = -box.Min[axis]
		}
		w.crossed = min(w.crossed, w.crossing(axis, min(beyond-w.start[axis], 2*MaxWalk)))
	}
	t := w.distance()
	for axis := range w.cell {
		planes := int32(w.frac[axis] + t*w.dir[axis] + 0.5)
		if w.crossing(axis, planes) > w.crossed {
			planes--
		}
		w.cell[axis] = w.start[axis] + planes
	}
}

func (w *walk) hit(id MaterialID) Hit {
	h := Hit{Cell: w.voxel(), Distance: w.distance(), Material: id}
	if w.crossed >= 0 {
		h.Normal[w.crossed&3] = -1 - 2*w.flip[w.crossed&3]
	}
	return h
}

// Cast returns the first solid voxel within reach along a ray, which may be the one it starts in.
func (v View) Cast(r Ray, reach float32) (Hit, bool) {
	w := newWalk(r)
	return v.advance(&w, reach, true)
}

// A Sight is how an eye sees a world. The zero Sight is the plain one.
type Sight struct {
	Cut     Box  // its voxels are not seen
	XRay    bool // rock is clear, and the air beyond it is seen as a solid
	Contour bool // smooth materials are seen as the surface fitted to their voxels
}

// See is [View.Cast] for an eye. One that starts in rock sees through it, to the first surface beyond
// the first air within 256 voxels. An X-ray sees 900 voxels into rock, and its hit is a voxel of a cave's air: see [Material.RoofsCaves].
func (v View) See(r Ray, reach float32, s Sight) (Hit, bool) {
	w := newWalk(r)
	if s.XRay {
		return v.xRay(&w, reach)
	}
	if !s.Cut.Contains(r.Cell) {
		if _, found := v.advance(&w, buriedReach, false); !found {
			return Hit{}, false
		}
	}
	hit, found := v.advance(&w, reach, true)
	if found && s.Cut.Contains(hit.Cell) {
		w.leave(s.Cut)
		section := w.voxel()
		if hit, found = v.advance(&w, reach, true); hit.Cell == section {
			return hit, found
		}
	}
	if found && s.Contour {
		return v.meetContour(&w, r, reach, hit)
	}
	return hit, found
}

// advance walks to the first voxel that is solid, or that is not.
func (v View) advance(w *walk, reach float32, solid bool) (Hit, bool) {
	key, chunk, emptyShift := ChunkKey{Level: -1}, (*Chunk)(nil), 0
	for reach = min(reach, MaxWalk); w.distance() <= reach && Everywhere.Contains(w.voxel()); {
		p := w.voxel()
		if at := ChunkAt(p, 0); at != key {
			if key, chunk = at, v.Chunk(at); chunk == nil && solid {
				emptyShift = ChunkShift + v.untouchedLevels(at)
			}
		}
		brick, shift := chunk.Brick(BrickIndex(p)), 0
		if id := brick.At(p); (id != Air) == solid {
			return w.hit(id), true
		}
		if chunk == nil {
			shift = emptyShift
		} else if _, uniform := brick.Uniform(); uniform {
			shift = BrickShift
		}
		w.leave(Cube(p.Shr(shift).Shl(shift), 1<<shift))
	}
	return Hit{}, false
}

// untouchedLevels counts the levels above an empty chunk that no layer touches.
func (v View) untouchedLevels(key ChunkKey) (levels int) {
	for levels < MaxStreamLevel && !v.World.touches(key.Ancestor(levels+1)) {
		levels++
	}
	return levels
}
