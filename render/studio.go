package render

import (
	"errors"
	"math"
	"unsafe"

	"karst/render/internal/grade"
	"karst/render/look"
	"karst/shaders/feature"
)

// studioParams is StudioParams in shaders/studio_params.glsl.
type studioParams struct {
	level           vec3
	groundTop       int32
	top             vec3
	groundIndex     float32
	bottom          vec3
	groundAlpha     float32
	groundBlends    uint32
	showsBackdrop   uint32
	standingMirrors uint32
	core            float32
}

// groundMaterial is the entry of the material table that the ground has.
const groundMaterial = math.MaxUint16

// pixelBehind is Behind in shaders/backdrop.glsl.
type pixelBehind struct{ _, _, mean, _ float32 }

// backdrop reports whether something other than the sky is behind a scene's picture.
func (s *Scene) backdrop(plan plan) bool {
	return plan.matte || s.View == Lit && s.Look.Backdrop.Kind != look.NoBackdrop
}

// groundTop returns the height of a scene's ground in voxels, and whether it has one.
func (s *Scene) groundTop() (top int32, has bool) {
	switch g := &s.Look.Ground; {
	case !g.On:
		return 0, false
	case g.UnderModel:
		return s.World.Region().Min[2], true
	default:
		return int32(min(max(math.Round(g.Height/s.World.VoxelMetres), -1<<30), 1<<30)), true
	}
}

// showsGround is false of the views that are for working on voxels.
func (v View) showsGround() bool { return v.traced() || v == Albedo || v == Normals || v == Depth }

// studioChange measures how much of the picture a change of the ground or the backdrop makes wrong.
func studioChange(now, then *Scene) float64 {
	a, b := &now.Look, &then.Look
	if a.Ground != b.Ground || now.backdrop(plan{}) != then.backdrop(plan{}) {
		return 1
	}
	if now.World != then.World {
		was, _ := then.groundTop()
		if is, _ := now.groundTop(); is != was {
			return 1
		}
	}
	// Behind a backdrop the lens is traced, and not applied afterwards.
	return quickChange * float64(flag(now.backdrop(plan{}) && a.Focus != b.Focus))
}

// fitBehind gives the backdrop's buffer room for a picture, only while there is a backdrop.
func (r *Renderer) fitBehind(plan plan) error {
	pixels := int64(r.targets.pixels) * int64(flag(r.scene.backdrop(plan)))
	lost, err := r.targets.resize(behind, "backdrop", pixels*int64(unsafe.Sizeof(pixelBehind{})))
	if lost && pixels > 0 {
		r.progress.forgetAll()
	}
	return err
}

// setStudio fills in the frame's ground and backdrop, and returns their features. The frame's other features are known by then.
func (r *Renderer) setStudio(plan plan) feature.Set {
	s, l := &r.scene, &r.scene.Look
	top, bottom := l.Backdrop.Ends()
	root := math.Sqrt(l.Ground.Reflection)
	r.transparent = plan.matte
	r.params.studio = studioParams{
		top: linear(top, 1), bottom: linear(bottom, 1), groundIndex: float32((1 + root) / (1 - root)), groundAlpha: float32(l.Ground.Roughness * l.Ground.Roughness),
		showsBackdrop: flag(s.backdrop(plan) && !plan.matte), standingMirrors: flag(r.materials.mirrors), core: float32(l.Surface.Core),
	}
	p, ground := &r.params.studio, gpuMaterial{colour: linear(l.Ground.Colour, 1), ior: 1}
	if s.View == Lit {
		p.level, p.groundBlends = r.openGround(ground.colour), flag(l.Ground.Blend || plan.matte)
	}
	height, grounded := s.groundTop()
	p.groundTop = height - r.progress.shot.origin[2]
	if grounded = grounded && s.View.showsGround() && p.groundTop > 0 && p.groundTop <= math.MaxUint16; grounded {
		r.mirror.Staging.Write(r.targets.buffers[materials], groundMaterial*int64(unsafe.Sizeof(ground)), bytesOf(&ground))
	}
	return feature.Grounded.When(grounded) | feature.Shine.When(grounded && root > 0) | feature.Backdrop.When(s.backdrop(plan))
}

// causticsOf returns the feature if a sample is to have them. Glow only has its light moved about by ripples, which a moving picture does without.
func (r *Renderer) causticsOf(moving bool) feature.Set {
	f, when := r.features, r.scene.Look.Light.Caustics
	thrown := f.Has(feature.Sun|feature.Lamps) && (r.materials.mirrors || f.Has(feature.Water))
	if moving {
		return feature.Caustics.When(thrown && when == look.CausticsAlways)
	}
	return feature.Caustics.When((thrown || f.Has(feature.Lights) && f.Has(feature.Water)) && when != look.NoCaustics)
}

// openGround returns the radiance of level ground of a colour that nothing shades.
func (r *Renderer) openGround(colour vec3) vec3 {
	sky, finish := &r.params.sky, &r.params.finish
	for i := range colour {
		ambient := sky.mean[i]
		if r.features.Has(feature.Stylised) {
			ambient = (5*finish.skyAmbient[i] + finish.groundAmbient[i]) / 6 // the mean of its two colours, by the cosine
		}
		// Light from the rim of a wide sun comes in at more of a slant.
		sun := sky.sunLight[i] * max(sky.sunDir[2], 0) * (1 - sky.sunRadius*sky.sunRadius/4)
		colour[i] *= ambient + sun/math.Pi
	}
	return colour
}

// Behind says where a picture is backdrop, for a [Developer].
type Behind = grade.Behind

// Behind returns where the last picture is backdrop. It is nowhere if the look has none.
func (r *Renderer) Behind() (Behind, error) {
	if !r.features.Has(feature.Backdrop) {
		return Behind{}, nil
	}
	pixels, err := readBack[pixelBehind](r, r.targets.buffers[behind], area(r.progress.shown.size))
	b := Behind{Level: r.params.studio.level, Shares: make([]float32, len(pixels))}
	for i, p := range pixels {
		b.Shares[i] = min(max(p.mean, 0), 1)
	}
	return b, err
}

// readPicture returns the picture's radiance. A transparent one has it premultiplied, and followed by its alpha.
func (r *Renderer) readPicture() ([][4]float32, error) {
	pixels, err := r.readFocused()
	if err != nil || !r.transparent {
		return pixels, err
	}
	b, err := r.Behind()
	for i, share := range b.Shares {
		c, alpha := grade.Matte([3]float32(pixels[i][:3]), b.Level, share)
		pixels[i] = [4]float32{c[0], c[1], c[2], alpha}
	}
	return pixels, err
}

// Coverage returns the share of what is behind each pixel that the world hides or shades, after a [Renderer.Still] with
// [StillOptions.Transparent]. [Renderer.Radiance] is then premultiplied by it.
func (r *Renderer) Coverage() ([]float32, error) {
	if !r.transparent {
		return nil, errors.New("the picture is not transparent")
	}
	pixels, err := r.readPicture()
	alphas := make([]float32, len(pixels))
	for i := range pixels {
		alphas[i] = pixels[i][3]
	}
	return alphas, err
}
