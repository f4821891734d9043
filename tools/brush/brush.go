package brush

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"karst/tools/brush/internal/noise"
	"karst/tools/brush/internal/shape"
	"karst/world"
)

// Op is what a brush does.
type Op uint8

// The operations. From Smooth to Erode they move the surface that is there, and new
// voxels take the material of the nearest solid one. The rest are the cave's: see [Cave].
const (
	Add     Op = iota // fill with the coat
	Erase             // make air
	Paint             // give the coat to what is solid
	Replace           // give the coat to what is of Brush.From
	Smooth            // round off bumps and fill dents
	Roughen           // push the surface in and out by noise
	Flatten           // move the surface to the plane fitted where the stroke began
	Inflate           // move the surface out
	Erode             // move the surface in

	Dripstone // grow stalactites, stalagmites, columns and curtains
	Flowstone // coat the rock that water would run down
	Strata    // lay beds, and cut the soft ones back
	Rubble    // drop stones
	Weather   // wear scallops, flutes and runnels
)

// Form is the outline of a brush. With r the radius, d a voxel's offset from the
// centre, a = d·Axis and q = d·d - a·a, all in integers, a voxel is inside if:
//
//	Sphere    d·d <= r(r-1), which is world.Sphere{centre, r-0.5}
//	Box       |d.x|, |d.y| and |d.z| < r
//	Cylinder  |a| < r and q <= r(r-1)
//	Cone      |a| < r and 4q <= (r-a)², so its tip points along Axis
//	Rock      it is in the sphere and noise has not bitten it off; show the sphere
type Form uint8

// The forms.
const (
	Sphere Form = iota
	Box
	Cylinder
	Cone
	Rock
)

// A Control is a field of [Brush] that only some operations or forms use.
type Control uint8

// The controls, named for their fields.
const (
	HardnessControl Control = 1 << iota
	StrengthControl
	SpacingControl
	CoatControl
	FromControl
	GrainControl
	AxisControl
	RoughnessControl
)

const (
	allThree  = HardnessControl | StrengthControl | SpacingControl
	fadingRim = "A lower value fades the effect towards the rim."
	dithers   = "A lower value thins the paint out towards the rim."
	covers    = "The share of voxels that are painted."
	moves     = "How far the surface moves with each dab."
)

var ops = [...]struct {
	name               string
	controls           Control
	hardness, strength string
}{
	Add:     {"Add", HardnessControl | SpacingControl | CoatControl, "A lower value blends the new rock into what it touches.", ""},
	Erase:   {"Erase", HardnessControl | SpacingControl, "A lower value rounds off the lip of the hole.", ""},
	Paint:   {"Paint", allThree | CoatControl, dithers, covers},
	Replace: {"Replace", allThree | CoatControl | FromControl, dithers, covers},
	Smooth:  {"Smooth", allThree, fadingRim, "The size of the bumps that go."},
	Roughen: {"Roughen", allThree | GrainControl, fadingRim, "The height of the bumps."},
	Flatten: {"Flatten", allThree, fadingRim, moves},
	Inflate: {"Inflate", allThree, fadingRim, moves},
	Erode:   {"Erode", allThree, fadingRim, moves},

	Dripstone: {"Dripstone", StrengthControl, "", "How much it grows with each dab."},
	Flowstone: {"Flowstone", StrengthControl, "", "How thick a stroke lays it."},
	Strata:    {"Strata", 0, "", ""},
	Rubble:    {"Rubble", StrengthControl, "", "How much falls with each dab."},
	Weather:   {"Weather", StrengthControl, "", "How deep a stroke wears."},
}

var formNames = [...]string{"Sphere", "Box", "Cylinder", "Cone", "Rock"}

// Ops returns every operation that is not one of [CaveOps].
func Ops() []Op { return []Op{Add, Erase, Paint, Replace, Smooth, Roughen, Flatten, Inflate, Erode} }

// Forms returns every form.
func Forms() []Form { return []Form{Sphere, Box, Cylinder, Cone, Rock} }

func (o Op) String() string {
	if o > Weather {
		return fmt.Sprintf("operation %d", uint8(o))
	}
	return ops[o].name
}

func (f Form) String() string {
	if f > Rock {
		return fmt.Sprintf("form %d", uint8(f))
	}
	return formNames[f]
}

// Offers reports whether a control has an effect on the operation.
func (o Op) Offers(c Control) bool { return o <= Weather && ops[o].controls&c != 0 }

// Offers reports whether a control has an effect on the form.
func (f Form) Offers(c Control) bool {
	return f == Rock && c&(GrainControl|RoughnessControl) != 0 || (f == Cylinder || f == Cone) && c&AxisControl != 0
}

// Help returns a tooltip for hardness, strength or spacing; "" if it is not offered.
func (o Op) Help(c Control) string {
	switch {
	case !o.Offers(c):
		return ""
	case c == HardnessControl:
		return ops[o].hardness
	case c == StrengthControl:
		return ops[o].strength
	case c == SpacingControl:
		return "The distance between dabs. They always overlap."
	}
	return ""
}

// Builds reports whether dabbing again in one place does more, so that [Stroke.Hold] is of use.
func (o Op) Builds() bool { return o >= Smooth && o != Strata }

// Fills reports whether the operation can be done to any shape, such as a box or one voxel. The others need a brush's breadth.
func (o Op) Fills() bool { return o < Smooth }

// The range of [Brush.Radius], in voxels.
const (
	MinRadius = 1
	MaxRadius = 256
)

// A Brush is what a stroke does at each point. Numbers are clamped to their ranges.
type Brush struct {
	Op     Op
	Form   Form
	Radius int       // MinRadius, a single voxel, to MaxRadius
	Axis   world.Pos // of a cylinder or cone: one of the six normals; zero is up

	Hardness  float64 // 0 to 1, which is the exact form
	Strength  float64 // 0 to 1
	Spacing   float64 // 0 to 1: from the closest dabs to dabs about a radius apart
	Roughness float64 // 0 to 1: how deep noise bites into a Rock
	Grain     int     // voxels across the bumps of Rock and Roughen, 2 to 256; zero follows the radius
	Seed      uint32  // of the bumps and the dithering

	Coat Coat             // what Add, Paint and Replace lay down
	From world.MaterialID // what Replace replaces

	Cave Cave // for the operations that are [Op.OfCave]. They have no form, hardness or spacing
}

// Default returns a brush that suits an operation. The caller sets Coat and From.
func Default(op Op) Brush {
	b := Brush{Op: op, Radius: 8, Hardness: 1, Strength: 1, Roughness: 0.7}
	if !op.Fills() {
		b.Radius, b.Hardness, b.Strength, b.Spacing = 16, 0.4, 0.5, 0.25
	}
	if op.OfCave() {
		b.Cave = DefaultCave()
	}
	return b
}

// Label names a stroke of the brush for the history, such as "Erase sphere 8".
func (b Brush) Label() string {
	if b.Op.OfCave() {
		return fmt.Sprintf("%v %d", b.Op, b.radius())
	}
	return fmt.Sprintf("%v %s %d", b.Op, strings.ToLower(b.Form.String()), b.radius())
}

func (b Brush) radius() int32 { return int32(min(max(b.Radius, MinRadius), MaxRadius)) }

// share returns a fraction of n, rounded. The fraction is clamped to 0..1, and NaN is 0.
func share(fraction float64, n int32) int32 {
	if !(fraction > 0) {
		return 0
	}
	return int32(math.Round(min(fraction, 1) * float64(n)))
}

// faces are the six normals; 2i and 2i+1 lie along axis i.
var faces = [6]world.Pos{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

func axisOf(normal world.Pos) (axis int, ok bool) {
	for i, face := range faces {
		if face == normal {
			return i / 2, true
		}
	}
	return 2, false
}

func (b Brush) check(w *world.World) error {
	_, isNormal := axisOf(b.Axis)
	switch {
	case b.Op > Weather || b.Form > Rock:
		return fmt.Errorf("there is no brush with %v and %v", b.Op, b.Form)
	case !isNormal && b.Axis != world.Pos{}:
		return fmt.Errorf("the brush's axis %v is not one of the six normals", b.Axis)
	case b.Op.OfCave() && len(b.Cave.Beds) > 0:
		return b.Cave.check(w.Materials)
	case b.Op == Replace && b.From == world.Air:
		return errors.New("choose the material to replace first")
	case b.Op.Offers(CoatControl) && b.Coat == nil:
		return checkMaterials(w.Materials)
	case b.Op.Offers(CoatControl):
		return b.Coat.check(w.Materials)
	}
	return nil
}

// field returns the noise of the brush's bumps.
func (b Brush) field() noise.Field {
	if b.Grain <= 0 {
		return noise.Field{Size: min(max(b.radius()*3/4, 5), 56), Seed: b.Seed}
	}
	return noise.Field{Size: int32(min(max(b.Grain, 2), 256)), Seed: b.Seed}
}

// maxBite bounds the noisy shell of a Rock, in voxels, so that its cost follows its surface.
const maxBite = 28

// dabs returns the brush's form, at some radius, about each centre.
func (b Brush) dabs(radius int32, centres ...world.Pos) *shape.Dabs {
	d := &shape.Dabs{Form: shape.Form(b.Form), Radius: radius, Sign: 1, Centres: centres}
	if d.Axis, _ = axisOf(b.Axis); b.Axis[d.Axis] < 0 {
		d.Sign = -1
	}
	if b.Form == Rock {
		d.Form, d.Noise, d.Bite = shape.Sphere, b.field(), share(b.Roughness, min(radius*3/5, maxBite))
	}
	return d
}

// Dab returns the voxels of the brush's form at one point.
func (b Brush) Dab(centre world.Pos) world.Shape { return b.dabs(b.radius(), centre) }

// rim returns the voxels of the radius over which the brush fades.
func (b Brush) rim() int32 {
	width := b.radius() - 1
	if b.Op == Add || b.Op == Erase {
		// A blend is no wider than the blur that makes it, and leaves a core too big to be a speck.
		width = max(min(b.radius()/3, b.radius()-3, 8), 0)
	}
	return width - share(b.Hardness, width)
}

// stride returns the distance between dabs, in voxels.
func (b Brush) stride() int32 {
	if b.Op == Strata {
		return max(b.radius()/4, 1)
	}
	if b.Op.OfCave() {
		return max(b.radius()/2, 2)
	}
	if b.Op.Builds() {
		closest := max(b.radius()/4, 1)
		return closest + share(b.Spacing, max(b.radius()-1-closest, 0))
	}
	core := b.radius()
	if b.Op == Add || b.Op == Erase {
		core -= b.rim()
	}
	return max(share(b.Spacing, core-b.dabs(core).Bite-1), 1)
}
