package scene

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/stamp"
	"karst/world"
)

// A Pose mirrors, scales and turns about the origin, and then moves that to At.
type Pose struct {
	At     [3]float64 // voxels
	Turn   [3]float64 // degrees about X, then Y, then Z
	Scale  float64    // 1 is its own size
	Mirror [3]bool
}

// PoseAt returns the pose that only moves.
func PoseAt(at [3]float64) Pose { return Pose{At: at, Scale: 1} }

// PoseOf returns the pose of a placement.
func PoseOf(p world.Placement) Pose {
	if p.Scale == 0 {
		p.Scale = 1
	}
	return Pose{p.At.Point(), p.Turn, p.Scale, p.Mirror}
}

// Onto returns a placement with this pose, moved to the nearest corner of a voxel.
func (p Pose) Onto(placement world.Placement) world.Placement {
	placement.At = world.PosAt(mgl64.Vec3(p.At).Add(mgl64.Vec3{0.5, 0.5, 0.5}))
	placement.Turn, placement.Scale, placement.Mirror = p.Turn, p.Scale, p.Mirror
	return placement
}

func (p Pose) onlyMoves() bool { return p == PoseAt(p.At) }

// tidy takes off the error of a few multiplications, so that a pose that is composed and
// taken apart again has the numbers that it began with.
func tidy(n float64) float64 {
	const steps = 1e9
	if rounded := math.Round(n*steps) / steps; rounded != 0 {
		return rounded
	}
	return 0 // and never a negative zero
}

func tidied(v [3]float64) [3]float64 { return [3]float64{tidy(v[0]), tidy(v[1]), tidy(v[2])} }

// Orientation returns the mirrors followed by the turn.
func (p Pose) Orientation() stamp.Matrix {
	return stamp.Orientation(world.Placement{Turn: p.Turn, Mirror: p.Mirror})
}

// Direction returns where a direction points once it is mirrored and turned.
func (p Pose) Direction(v mgl64.Vec3) (turned mgl64.Vec3) {
	for axis, row := range p.Orientation() {
		turned[axis] = v.Dot(row)
	}
	return turned
}

// Point returns where the pose puts a point.
func (p Pose) Point(v mgl64.Vec3) mgl64.Vec3 {
	if !p.onlyMoves() {
		v = p.Direction(v).Mul(p.Scale)
	}
	return tidied(v.Add(p.At))
}

// mirrored returns a turn as it is seen in some mirrors.
func mirrored(turn stamp.Matrix, mirror [3]bool) stamp.Matrix {
	for row := range turn {
		for column := range turn[row] {
			if mirror[row] != mirror[column] {
				turn[row][column] = -turn[row][column]
			}
		}
	}
	return turn
}

// Times returns the pose that does q and then p.
func (p Pose) Times(q Pose) Pose {
	if p == PoseAt([3]float64{}) {
		return q
	}
	q.At = p.Point(q.At)
	if p.onlyMoves() {
		return q
	}
	q.Turn = stamp.Rotation(p.Turn).Times(mirrored(stamp.Rotation(q.Turn), p.Mirror)).Degrees()
	q.Scale = tidy(q.Scale * p.Scale)
	for axis, flips := range p.Mirror {
		q.Mirror[axis] = q.Mirror[axis] != flips
	}
	return q
}

// Under returns the pose that comes to p under a parent's: parent.Times(p.Under(parent)) is p.
func (p Pose) Under(parent Pose) Pose {
	if parent == PoseAt([3]float64{}) {
		return p
	}
	from := mgl64.Vec3(p.At).Sub(parent.At)
	if parent.onlyMoves() {
		p.At = tidied(from)
		return p
	}
	for axis, column := range parent.Orientation().Transposed() {
		p.At[axis] = tidy(from.Dot(column) / parent.Scale)
		p.Mirror[axis] = p.Mirror[axis] != parent.Mirror[axis]
	}
	p.Turn = mirrored(stamp.Rotation(parent.Turn).Transposed().Times(stamp.Rotation(p.Turn)), parent.Mirror).Degrees()
	p.Scale /= parent.Scale
	return p
}

// The range of a pose's scale. A kind that stamps has a narrower one.
const leastScale, mostScale = 1.0 / 1024, 1024

// Check says why a pose cannot be used, if it cannot.
func (p Pose) Check() error {
	for axis, c := range p.At {
		if !(math.Abs(c) < world.Limit) {
			return fmt.Errorf("it must be within %d voxels of the origin", world.Limit)
		}
		if turn := p.Turn[axis]; math.IsNaN(turn) || math.IsInf(turn, 0) {
			return fmt.Errorf("its turn must be a number of degrees, not %g", turn)
		}
	}
	if !(p.Scale >= leastScale && p.Scale <= mostScale) {
		return fmt.Errorf("its scale must be from 1/%d to %d, not %g", mostScale, mostScale, p.Scale)
	}
	return nil
}

// CheckWithin is [Pose.Check] for a pose within a parent, which may be at the other end of the world.
func (p Pose) CheckWithin() error {
	p.At = mgl64.Vec3(p.At).Mul(0.25)
	return p.Check()
}

// Bearing returns the degrees that a direction rises by, and that it is turned anticlockwise from +Y.
// They are the first and the last angle of the turn that takes +Y there without rolling.
func Bearing(direction mgl64.Vec3) (rise, heading float64) {
	level := math.Hypot(direction[0], direction[1])
	if level > 0 {
		heading = mgl64.RadToDeg(math.Atan2(0-direction[0], direction[1]))
	}
	return mgl64.RadToDeg(math.Atan2(direction[2], level)), heading
}
