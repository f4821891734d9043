package objects

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"karst/scene"
	"karst/scene/stamp"
	"karst/vox/internal/format"
)

// poseOf returns a transform as a pose: with no turn if mirrors alone will do, and else with as few mirrors as can be.
func poseOf(t format.Transform) scene.Pose {
	p := scene.PoseAt([3]float64{float64(t.Move[0]), float64(t.Move[1]), float64(t.Move[2])})
	var m stamp.Matrix
	for row, from := range t.From {
		m[row][from] = float64(t.Sign[row])
	}
	mirrors := (t.From[1] == (t.From[0]+1)%3) != (t.Sign[0]*t.Sign[1]*t.Sign[2] > 0)
	if mirrors && t.From == format.Identity.From {
		p.Mirror = [3]bool{t.Sign[0] < 0, t.Sign[1] < 0, t.Sign[2] < 0}
		return p
	}
	if p.Mirror[0] = mirrors; mirrors {
		m[0][0], m[1][0], m[2][0] = 0-m[0][0], 0-m[1][0], 0-m[2][0]
	}
	p.Turn = m.Degrees()
	return p
}

// Nearest returns the transform that comes nearest to a pose, and whether it puts voxels just where the pose does.
func Nearest(p scene.Pose) (t format.Transform, exact bool) {
	t, exact = format.Identity, p.Scale == 1
	var taken [3]bool
	for row, values := range p.Orientation() {
		best := slices.Index(taken[:], false)
		for column, v := range values {
			if !taken[column] && math.Abs(v) > math.Abs(values[best]) {
				best = column
			}
			exact = exact && v == math.Trunc(v)
		}
		t.From[row], t.Sign[row], taken[best] = uint8(best), int8(math.Copysign(1, values[best])), true
		t.Move[row] = int64(math.Floor(p.At[row] + 0.5))
	}
	return t, exact
}

// SamePose reports whether two poses do the same, however their turns are spelt.
func SamePose(p, q scene.Pose) bool {
	const slack = 1e-6 // voxels, for a pose that was shifted and shifted back
	near := func(a, b float64) bool { return math.Abs(a-b) < slack }
	return slices.EqualFunc(p.At[:], q.At[:], near) && p.Scale == q.Scale && p.Orientation() == q.Orientation()
}

// exactText writes a pose after the transform that stands for it, by which a reader knows if another program has moved the node.
func exactText(p scene.Pose, t format.Transform) string {
	return strings.TrimSpace(fmt.Sprintln(t.From[0], t.From[1], t.From[2], t.Sign[0], t.Sign[1], t.Sign[2], t.Move[0], t.Move[1], t.Move[2],
		p.At[0], p.At[1], p.At[2], p.Turn[0], p.Turn[1], p.Turn[2], p.Scale, p.Mirror[0], p.Mirror[1], p.Mirror[2]))
}

func exactPose(key format.PoseKey) (p scene.Pose, ok bool) {
	if key.Exact == "" {
		return p, false
	}
	var t format.Transform
	_, err := fmt.Sscan(key.Exact, &t.From[0], &t.From[1], &t.From[2], &t.Sign[0], &t.Sign[1], &t.Sign[2], &t.Move[0], &t.Move[1], &t.Move[2],
		&p.At[0], &p.At[1], &p.At[2], &p.Turn[0], &p.Turn[1], &p.Turn[2], &p.Scale, &p.Mirror[0], &p.Mirror[1], &p.Mirror[2])
	return p, err == nil && t == key.Transform && p.Check() == nil
}
