package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/gpu"
	"karst/render/look"
	"karst/shaders/feature"
)

// lensOf returns how a picture gets its depth of field. Blurring it afterwards is quiet and leaves it
// accumulating, but is not exact, sees nothing beyond a tile's edge and would not blur the edge of a backdrop.
func lensOf(s *Scene, plan plan) feature.Set {
	switch {
	case s.Look.Focus.Aperture == 0 || s.Camera.Panorama || !s.View.exposed():
		return 0
	case s.backdrop(plan):
		return feature.ThinLens
	case plan.live || plan.denoise && !plan.aovs.wanted() && s.Tile == Tile{}:
		return feature.LensBlur
	}
	return feature.ThinLens
}

// focusParams ends GradeParams in shaders/grade_params.glsl.
type focusParams struct {
	lensRadius, focus float32
	focusSlope        [2]float32
}

// slopeOf returns how the depth of the plane of focus grows to the right and upwards.
func slopeOf(f look.Focus) mgl64.Vec2 {
	return mgl64.Vec2{math.Tan(mgl64.DegToRad(f.Swing)), math.Tan(mgl64.DegToRad(f.Tilt))}
}

// onAxis returns the depth at which a plane of focus through a point, given from the eye, meets the lens's axis.
func (l Lens) onAxis(f look.Focus, p mgl64.Vec3) float64 {
	depth := p.Dot(l.Forward) - slopeOf(f).Dot(mgl64.Vec2{p.Dot(l.Right), p.Dot(l.Up)})
	return math.Copysign(max(math.Abs(depth), 1e-6), depth) // it is divided by
}

// FocusThrough returns the distance, in voxels, that makes a point sharp with the tilt and swing of a focus.
func (l Lens) FocusThrough(f look.Focus, p mgl64.Vec3) float64 {
	return l.onAxis(f, p.Sub(l.Eye)) / l.onAxis(f, l.Gaze)
}

func focusOf(s *Scene) focusParams {
	f, lens := s.Look.Focus, s.Lens()
	distance := f.Distance / s.World.VoxelMetres
	if f.OnTarget {
		distance = s.Camera.Distance()
	}
	return focusParams{float32(f.Aperture / 200 / s.World.VoxelMetres), float32(lens.onAxis(f, lens.Gaze.Mul(distance))), toVec2(slopeOf(f))}
}

// The steps of shaders/lens.comp that make the blur. The one after them reads the blurred picture out.
const lensSteps = 3

var lensPass = newPass(lensStage, reads(picture), reads(guideHits), writes(lensCells))

func lensSize(picture image.Point) image.Point { return picture.Add(image.Pt(1, 1)).Div(2) }

func (r *Renderer) lensBytes() int64 {
	const planes, cellBytes = 2, 8
	if r.grader.lens != feature.LensBlur {
		return 0
	}
	return planes * cellBytes * int64(area(lensSize(r.largestPicture())))
}

func (r *Renderer) blurByDepth() {
	for step := range lensSteps {
		r.runStep(lensPass, step, lensSize(r.progress.shown.size), r.targets.buffers[screen]) // a stand-in, which is not touched
	}
}

// readFocused returns the picture's radiance and weights. The display applies the
// lens's blur as it goes, so here that has to be done again.
func (r *Renderer) readFocused() ([][4]float32, error) {
	shown := r.progress.shown
	if !r.features.Has(feature.LensBlur) || r.grader.lens != feature.LensBlur || !r.progress.begun() {
		return readBack[[4]float32](r, r.targets.buffers[picture], area(shown.size))
	}
	focused, err := r.device.NewBuffer(gpu.BufferDesc{Label: "focused picture", Bytes: widestPixel * int64(area(shown.size))})
	if err != nil {
		return nil, err
	}
	defer focused.Release()
	if err := r.beginAside(); err != nil {
		return nil, err
	}
	r.push = shown.push(shown.size)
	r.runStep(lensPass, lensSteps, shown.size, focused)
	if err := r.submit(false); err != nil {
		return nil, err
	}
	return readBack[[4]float32](r, focused, area(shown.size))
}
