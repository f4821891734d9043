package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/shaders/feature"
	"karst/world"
)

// farLighting is what the light of far land depends on.
const farLighting = feature.Round | feature.Sun | feature.SkyLit | feature.Cloudy | feature.Hazy | feature.Rainy | feature.Shine | feature.ThinLens

// shellParams is ShellParams in shaders/frame.glsl.
type shellParams struct {
	cell world.Pos
	_    uint32
	frac vec3
	_    uint32
}

// setShells places the eye in each far shell, and returns the feature if there are any. An X-ray ends
// long before them, and in a flat world so does a cutaway, round which they would stand as a wall. It must follow setSky.
func (r *Renderer) setShells() feature.Set {
	p, s, eye := &r.params, &r.scene, r.progress.shot.lens.Eye
	shells, globe := r.stream.Shells(), s.World.Globe()
	p.shellCount = uint32(shells)
	for k := world.Shell(1); int(k) < shells; k++ {
		corner, in := r.mirror.Corner(k), &p.shells[k-1]
		for axis, c := range eye {
			cell, frac := math.Modf(math.Ldexp(c-float64(corner[axis]), -k.Base()))
			in.cell[axis], in.frac[axis] = int32(cell), float32(frac)
		}
	}
	distant := shells > 1 && s.View != XRay && (s.Cut.Empty() || globe.Round())
	beam := p.sky.sunDir // which on a globe a gradient or a panorama has turned to stand upright at the eye
	up, sun := globe.Up(eye), mgl64.Vec3{float64(beam[0]), float64(beam[1]), float64(beam[2])}
	p.hasSkyline = flag(distant && s.View.hasSkyline() && s.Look.Sun.Strength > 0 && math.Abs(up.Dot(sun)) < lowSun)
	if p.hasSkyline != 0 {
		p.sunAcross = toVec3(sun.Cross(up).Normalize())
	}
	return feature.Distant.When(distant)
}

// lowSun is the sine of the elevation under which far land may hide the sun. Above it, a cliff at the window's side would have to be 16,000 voxels high.
const lowSun = 0.5

// skylineColumns is SKYLINE_COLUMNS in shaders/counters.glsl. Each has a workgroup.
const skylineColumns = 256

// A farRecipe is the far shells' part of a recipe.
type farRecipe struct {
	far     bool // rays go on beyond the near window
	skyline bool // and so do the sun's. The pass stays when the sun is high, or playing the day would stop to compile it
}

func (r *Renderer) farRecipe() farRecipe {
	far := r.features.Has(feature.Distant)
	return farRecipe{far, far && r.features.Has(feature.Sun) && r.scene.View.hasSkyline()}
}

// hasSkyline includes the view of depth, since a bake has that for its picture.
func (v View) hasSkyline() bool { return v.traced() || v == Depth }

var skylinePass = newPass(skylineStage, reads(materials), reads(lightTable), writes(counters))

func farPass(hits resource, withNormals bool) pass {
	return pass{stage: farStage, resources: []use{reads(materials), writes(hits)}, stride: int(flag(withNormals))}
}
