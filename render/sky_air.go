package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/gpu"
	"karst/render/look"
	"karst/shaders/feature"
	"karst/world"
)

// What the passes that light the air, and those that only draw it, depend on.
const (
	foggy      = feature.FogLayers | feature.FogVolumes
	airDrawn   = foggy | feature.Hazy | feature.Rainy | feature.SkyLit | feature.Sun | feature.Cloudy | feature.Shine | feature.Denoised | feature.ThinLens | feature.Round
	airLighted = airDrawn | lighting&^feature.Sparse
)

// airParams is AirParams in shaders/sky_params.glsl.
type airParams struct {
	layers      [2][4]float32
	colour      vec3
	forward     float32
	haze        vec3
	volumeCount uint32
	volumes     [look.MaxFogVolumes]fogVolume
}

type fogVolume struct {
	centre    vec3
	density   float32
	perRadius vec3
	colour    uint32
}

// haze is the extinction per kilometre at sky.aerial 1. It is about three times a clear day's, since a voxel land is small.
var haze = mgl64.Vec3{0.22, 0.28, 0.4}

// setAir fills in the frame's fog and haze, and returns their features.
func (r *Renderer) setAir() (f feature.Set) {
	o, p := &r.scene.Look.Outdoors, &r.params.sky.air
	metres, origin := r.scene.World.VoxelMetres, r.progress.shot.origin
	for i, l := range [...]look.FogLayer{o.Fog.High, o.Fog.Ground} {
		p.layers[i] = [4]float32{float32(l.Density / 1000 * metres), float32(l.Height/metres - r.altitudeFrom()), float32(metres / l.Falloff)}
		f |= feature.FogLayers.When(l.Density > 0)
	}
	p.colour, p.forward = world.Material{Colour: o.Fog.Colour}.Linear(), float32(o.Fog.Forward)
	for _, v := range o.Fog.Volumes() {
		packed := fogVolume{density: float32(v.Density / 1000 * metres), colour: flag(v.Box) << 24}
		for i, linear := range (world.Material{Colour: v.Colour}).Linear() {
			packed.centre[i], packed.perRadius[i] = float32(v.At[i]-float64(origin[i])), float32(2/v.Size[i])
			packed.colour |= uint32(math.Sqrt(float64(linear))*255+0.5) << (8 * i)
		}
		p.volumes[p.volumeCount], p.volumeCount, f = packed, p.volumeCount+1, f|feature.FogVolumes
	}
	f |= feature.FogVolumes.When(r.addMists())
	if o.Sky.Strength > 0 && o.Sky.Aerial > 0 && !r.scene.World.Globe().Round() {
		p.haze, f = toVec3(haze.Mul(o.Sky.Aerial/1000*metres)), f|feature.Hazy
	}
	return f
}

// addMists gives the volumes that the look leaves to the generators' nearest mists that are not behind the eye. It reports whether those
// have any at all, so that no kernel is compiled on coming near one.
func (r *Renderer) addMists() (misty bool) {
	p, origin, eye := &r.params.sky.air, r.progress.shot.origin, mgl64.Vec3(r.scene.Camera.Eye)
	mists := r.sky.mists[:0]
	for i := range r.scene.World.Layers {
		l := &r.scene.World.Layers[i]
		if g, ok := l.Generator.(world.Misty); ok && !l.Hidden {
			mists, ok = g.AppendMists(mists, world.PosAt(eye))
			misty = misty || ok
		}
	}
	if c := &r.scene.Camera; !c.Panorama {
		ahead := mgl64.Vec3(c.Target).Sub(eye).Normalize()
		mists = slices.DeleteFunc(mists, func(m world.Mist) bool { return ahead.Dot(eye.Sub(m.At.Point())) > float64(max(m.Width, m.Height))/2 })
	}
	slices.SortFunc(mists, func(a, b world.Mist) int {
		return cmp.Compare(eye.Sub(a.At.Point()).LenSqr(), eye.Sub(b.At.Point()).LenSqr())
	})
	for _, m := range mists[:min(len(mists), len(p.volumes)-int(p.volumeCount))] {
		const white, ballMean = 0xffffff, 2.0 / 3
		across, up := 2/float32(m.Width), 2/float32(m.Height)
		p.volumes[p.volumeCount] = fogVolume{toVec3(m.At.Sub(origin).Point()), m.Depth / float32(m.Width) / ballMean, vec3{across, across, up}, white}
		p.volumeCount++
	}
	r.sky.mists = mists
	return misty
}

// airCell is the pixels along the side of a cell, for which the air's light is found while the picture is denoised.
const airCell = 4

func airCellsOf(pixels image.Point) image.Point {
	return pixels.Add(image.Pt(airCell-1, airCell-1)).Div(airCell)
}

// fitAir keeps the cells' two buffers only while there is air to light.
func (r *Renderer) fitAir(on bool) (err error) {
	cells := int64(area(airCellsOf(r.targets.image.Size()))) * int64(flag(on))
	for _, kind := range [...]struct {
		resource
		bytes int64
	}{{airCells, 28}, {freshAir, 16}} {
		b := &r.targets.buffers[kind.resource]
		if err != nil || (*b).Size() == cells*kind.bytes {
			continue
		}
		(*b).Release()
		if *b, r.sky.airUsable = nil, false; on {
			*b, err = r.device.NewBuffer(gpu.BufferDesc{Label: "air", Bytes: cells * kind.bytes})
		}
	}
	return err
}

// outdoorRecipe is the outdoors' part of a recipe.
type outdoorRecipe struct {
	air, drops bool
	veil       bool // it has fog, rain or a flat world's haze to put before the surfaces
	globeSky   bool
	airSamples int  // for each cell
	outdoors   bool // one of its debug views
}

func (r *Renderer) outdoorRecipe() outdoorRecipe {
	view := r.scene.View
	has := func(some feature.Set) bool { return view.traced() && r.features.Has(some) }
	return outdoorRecipe{
		air: has(foggy | feature.Hazy), drops: has(feature.Rainy), veil: has(foggy|feature.Rainy) || !has(feature.Round),
		globeSky: has(feature.Round) && has(feature.SkyLit), airSamples: 1, outdoors: view.ofOutdoors(),
	}
}

// Fog that ore lights takes so many samples in each of its first frames, since one sample is a spot of pure colour.
const youngAirSamples, youngAirFrames = 4, 4

// airPasses put the air and the rain before the coats, so that the denoiser of the surfaces never sees them.
func (k recipe) airPasses(places, sights, texels resource) (chain []pass) {
	cells := sights // which stand in for them where there are none, and are not read as such
	if k.air && k.denoised {
		fog := pathPass(fogStage, reads(sights), reads(airCells), writes(freshAir))
		fog.stride = k.airSamples
		chain, cells = []pass{fog, newPass(fogFilterStage, reads(freshAir), writes(airCells))}, airCells
	}
	if k.globeSky {
		chain = append(chain, newPass(globeSkyStage, reads(sights), writes(texels), writes(coats), reads(places), reads(cells)))
	}
	switch {
	case k.air && !k.denoised:
		chain = append(chain, pathPass(fogPlainStage, reads(sights), writes(coats)))
	case k.air && k.veil:
		chain = append(chain, newPass(fogVeilStage, reads(sights), reads(texels), writes(coats), reads(airCells)))
	}
	if k.drops {
		chain = append(chain, newPass(weatherStage, reads(sights), reads(texels), writes(coats)))
	}
	return chain
}

// airMemory returns the samples that a cell's history may keep. The headlamp is in it, as it is in bounce light.
func (r *Renderer) airMemory(s *sample) float32 {
	return min(s.light, s.bounce, maxCount) * float32(flag(r.sky.airUsable))
}

// airChange measures how much of the light in the air two looks differ by. Its opacity has no history.
func airChange(now, then *look.Fog) float64 {
	if *now == *then {
		return 0
	}
	return quickChange
}
