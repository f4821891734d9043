package scene

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/course"
	"karst/scene/property"
	"karst/scene/stamp"
	"karst/world"
)

// The paths of an array, in the order of the property's choices.
const (
	LinePath = iota
	CurvePath
	RingPath
)

// The limits of one array.
const (
	MaxCopies      = 10_000
	MaxArrayPoints = 256
	maxArrayBricks = 8 * stamp.MaxBricks // in the boxes of all its copies
)

const bySpacing = 0 // the first choice of "spread"

// Array is copies of a model along a path through its points, whose radii mean nothing. A ring's first point is
// its centre and the second is on it. Sag and lift are upright in the world, however the array is turned.
var Array = &Kind{
	Name: "array", Title: "Array", Help: "Copies of a prefab along a line, a curve or a ring, which can be changed later.",
	Turns: true, Scales: true,
	Properties: property.List{
		{Key: "path", Title: "Path", Type: property.ChoiceType, Choices: []string{"line", "curve", "ring"}, Default: property.Choice(LinePath),
			ChoiceHelp: []string{"Straight from point to point.", "Smoothly through the points.", "About the first point, through the second."},
			Help:       "The shape of its path. A ring is centred on the first point and passes through the second."},
		{Key: "spread", Title: "Set by", Type: property.ChoiceType, Choices: []string{"spacing", "count"}, Default: property.Choice(bySpacing),
			ChoiceHelp: []string{"A longer path gets more copies.", "A longer path has them further apart."}, Help: "Which of the two decides how many copies there are."},
		{Key: "spacing", Title: "Spacing", Unit: "voxels", Min: 1, Max: 4096, Usual: 256, Default: property.Number(10), Needs: []string{"spread=spacing"},
			Help: "The greatest distance from one copy to the next. The copies close up evenly, so that there is one at each end."},
		{Key: "count", Title: "Count", Min: 1, Max: MaxCopies, Usual: 64, Whole: true, Default: property.Number(6), Needs: []string{"spread=count"},
			Help: "The number of copies in each row. A single copy stands at the start."},
		{Key: "sag", Title: "Sag", Unit: "voxels", Min: -4096, Max: 4096, Usual: 64, Default: property.Number(0), Needs: []string{"!path=ring"},
			Help: "How far the middle of each span hangs, as a chain does. Below zero it arches."},
		{Key: "sweep", Title: "Sweep", Unit: "degrees", Min: 1, Max: 360, Default: property.Number(360), Needs: []string{"path=ring"},
			Help: "How far round a ring goes, anticlockwise."},
		{Key: "rows", Title: "Rows", Min: 1, Max: 256, Usual: 8, Whole: true, Default: property.Number(1), Help: "The number of rows that run side by side along the path, such as two for handrails."},
		{Key: "gap", Title: "Row gap", Unit: "voxels", Min: 1, Max: 4096, Usual: 256, Default: property.Number(15), Needs: []string{"!rows=1"}, Help: "The distance from one row to the next."},
		{Key: "lift", Title: "Lift", Unit: "voxels", Min: -4096, Max: 4096, Usual: 64, Default: property.Number(0), Help: "How far above the path the copies are."},
		{Key: "anchor", Title: "Anchor", Unit: "voxels", Type: property.VectorType, Min: -world.Limit / 4, Max: world.Limit / 4, Default: property.Vector([3]float64{}),
			Help: "The point of the model that is set on the path, from its pivot."},
		{Key: "follow", Title: "Turn along", Type: property.SwitchType, Default: property.Switch(true), Help: "Each copy turns so that its own Y leads along the path."},
		{Key: "pitch", Title: "Pitch", Type: property.SwitchType, Default: property.Switch(false), Needs: []string{"follow=true"},
			Help: "Each copy also tilts with the slope, as a rope does. Otherwise it stays upright, as a post does."},
		{Key: "facing", Title: "Facing", Unit: "degrees", Min: -180, Max: 180, Wraps: true, Default: property.Number(0), Help: "A further turn of each copy about its own upright."},
		{Key: "jitter", Title: "Jitter", Unit: "voxels", Max: 4096, Usual: 16, Default: property.Number(0), Help: "How far each copy may stray sideways at random."},
		{Key: "jitter_turn", Title: "Turn jitter", Unit: "degrees", Max: 180, Default: property.Number(0), Help: "The most that each copy is turned at random, either way."},
		{Key: "seed", Title: "Seed", Min: -maxSeed, Max: maxSeed, Whole: true, Default: property.Number(1), Help: "Another seed gives another jitter."},
		ModeProperty, ClearInsideProperty,
	},
	Start:  startWithTwoPoints,
	Check:  checkArray,
	Bounds: boundsOfCopies,
	Outline: func(p Placed) (lines []Line) {
		const most = 96
		corners := CourseOf(p).Corners
		every := 1 + len(corners)/(most*len(p.Points))
		for i := 0; i+1 < len(corners); i += every {
			lines = append(lines, Line{corners[i], corners[min(i+every, len(corners)-1)]})
		}
		return lines
	},
	Stamp: copiesStamp,
}

func startWithTwoPoints(o *Object) {
	const half = 10 // voxels
	o.Points = []world.TunnelPoint{{At: [3]float64{0, -half, 0}}, {At: [3]float64{0, half, 0}}}
}

// PlacesModel reports whether the objects of the kind have a prefab.
func (k *Kind) PlacesModel() bool { return k.Stamp == copiesStamp }

func checkArray(p Placed) error {
	if err := checkModel(p); err != nil {
		return err
	}
	if len(p.Points) < 2 || len(p.Points) > MaxArrayPoints {
		return fmt.Errorf("it needs from 2 to %d points, and has %d", MaxArrayPoints, len(p.Points))
	}
	if err := checkPoints(p); err != nil {
		return err
	}
	count := countAlong(p, CourseOf(p)) * p.Get("rows").Number()
	if !(count <= MaxCopies) {
		return fmt.Errorf("it would have %.0f copies, and the limit is %d; space them further apart", count, MaxCopies)
	}
	bricks := 1.0
	for _, edge := range p.Prefab.Voxels.Bounds().Size() {
		bricks *= math.Ceil(float64(edge) * p.InWorld.Scale / world.BrickSize)
	}
	if count > 1 && count*bricks > maxArrayBricks {
		return fmt.Errorf("%w: its %.0f copies take %.0f blocks of 8x8x8 voxels and the limit is %d; use fewer", stamp.ErrTooLarge, count, count*bricks, maxArrayBricks)
	}
	return nil
}

func checkPoints(p Placed) error {
	for _, point := range PointsOf(p) {
		if PoseAt(point).Check() != nil {
			return fmt.Errorf("its points must be within %d voxels of the origin", world.Limit)
		}
	}
	return nil
}

// PointsOf returns where an object's points are in the world.
func PointsOf(p Placed) []mgl64.Vec3 {
	points := make([]mgl64.Vec3, len(p.Points))
	for i, point := range p.Points {
		points[i] = p.InWorld.Point(point.At)
	}
	return points
}

// WithPoints returns an array's or a path's object with other points, which are given in the world.
func WithPoints(p Placed, points []mgl64.Vec3) Object {
	o := *p.Object
	o.Points = make([]world.TunnelPoint, len(points))
	for i, point := range points {
		o.Points[i].At = PoseAt(point).Under(p.InWorld).At
	}
	return o
}

// CourseOf returns an array's path in the world.
func CourseOf(p Placed) course.Course {
	points, path := PointsOf(p), p.Get("path").Int()
	if path != RingPath {
		return course.Through(points, path == CurvePath, p.Get("sag").Number()*p.InWorld.Scale)
	}
	degrees := p.Get("sweep").Number()
	if m := p.InWorld.Mirror; m[0] != m[1] != m[2] {
		degrees = -degrees
	}
	return course.Round(points[0], points[1], p.InWorld.Direction(mgl64.Vec3{0, 0, 1}), degrees)
}

// closed reports whether an array ends where it begins, so that it has no copy at its end.
func closed(p Placed) bool {
	if p.Get("path").Int() == RingPath {
		return p.Get("sweep").Number() == 360
	}
	return len(p.Points) > 2 && p.Points[0].At == p.Points[len(p.Points)-1].At
}

// countAlong returns the copies in one row. It is a float, as it is yet to be checked.
func countAlong(p Placed, path course.Course) float64 {
	if p.Get("spread").Int() != bySpacing {
		return p.Get("count").Number()
	}
	gaps := math.Ceil(path.Length()/(p.Get("spacing").Number()*p.InWorld.Scale) - 1e-6)
	if closed(p) {
		return max(gaps, 1)
	}
	return gaps + 1
}

// PosesOf returns the pose in the world of each copy that an object places: an array's, along each row in turn, or else its own.
func PosesOf(p Placed) []Pose {
	if len(p.Points) == 0 {
		return []Pose{p.InWorld}
	}
	number := func(key string) float64 { return p.Get(key).Number() }
	path, scale := CourseOf(p), p.InWorld.Scale
	count, rows := int(countAlong(p, path)), p.Get("rows").Int()
	gaps := count - 1
	if closed(p) {
		gaps = count
	}
	// The turn of each is worked out within the array's own, so that one laid on a wall stands its copies on that wall.
	turn := Pose{Turn: p.InWorld.Turn, Scale: 1, Mirror: p.InWorld.Mirror}
	poses := make([]Pose, 0, count*rows)
	for row := range rows {
		random := rand.New(rand.NewPCG(uint64(int64(number("seed"))), uint64(row)))
		stray := func(most float64) float64 { return most * (2*random.Float64() - 1) }
		for i := range count {
			at, forward := path.At(path.Length() * float64(i) / float64(max(gaps, 1)))
			rise, heading := Bearing(PoseAt(forward).Under(turn).At)
			aside := Pose{Turn: [3]float64{2: heading}, Scale: scale}.Point(mgl64.Vec3{(float64(row) - float64(rows-1)/2) * number("gap"), 0, 0})
			aside = aside.Add(mgl64.Vec3{stray(number("jitter")), stray(number("jitter")), 0}.Mul(scale))
			along := PoseAt([3]float64{})
			// Whole degrees let copies share their resampled voxels.
			if p.Get("follow").On() {
				along.Turn = [3]float64{math.Round(rise) * number("pitch"), 0, math.Round(heading)}
			}
			pose := turn.Times(along.Times(Pose{Turn: [3]float64{2: number("facing") + math.Round(stray(number("jitter_turn")))}, Scale: scale}))
			at = at.Add(turn.Direction(aside)).Add(mgl64.Vec3{0, 0, number("lift") * scale})
			// A half goes the same way on every machine, though their last bits differ.
			for axis, c := range at {
				pose.At[axis] = math.Floor(c + 0.5 + 1e-6)
			}
			pose.At = pose.Point(mgl64.Vec3(p.Get("anchor").Vector()).Mul(-1))
			poses = append(poses, pose)
		}
	}
	return poses
}
