// Package feature is the table of what a kernel can be specialised for, so that what is off is compiled out.
//
// Its test writes the table out as shaders/feature_bits.glsl, where CoarseShadows is COARSE_SHADOWS. After a change, run
//
//	go test ./shaders/feature -update && make shaders
package feature

// A Set has a bit for each feature that is on.
type Set uint64

// The features.
const (
	Buried Set = 1 << iota // the eye's rays may start inside rock
	Cut
	XRay
	Lights // the light tree may have glowing faces or lamps
	Lamps  // placed ones
	Sun
	Headlamp
	Shine // some material is not plain Lambertian
	Glass // some material lets light through
	CoarseShadows
	Sparse // not every pixel is lit
	Cached // paths may end in the cache
	Denoised
	Moved   // the history was taken from another place, or at another size
	Suspect // the history may show what is no longer there
	Upscaled
	Debug // the view is not the lit one
	Cursor
	Aids // marks, selection, grid, sections and the work light
	Marked
	Sharpened
	Thrifty // arithmetic is dear on this device, so fewer lights are weighed
	Contour
	Bevel
	Varied
	Tufts
	Textured
	Blended
	Stylised
	Water
	Leaves // the sun shines through them
	Finest // every chunk has full detail

	// The grade, which starts at FirstGradeBit with two bits for the number of the tone curve.
	_
	_
	Toned // white balance, contrast, saturation, highlights, lift, gamma or gain
	Tabled
	Bloomed
	Vignetted
	Rods
	Dithered
	Scoped   // false colour, or stripes on what is clipped
	LensBlur // depth of field, from the finished picture
	ThinLens // and from rays that start all over the aperture

	// The sky.
	SkyLit // there is a sun or a sky, and so there are tables
	Panoramic
	Starry // the night has stars or a moon
	Cloudy
	FogLayers
	FogVolumes
	Hazy  // aerial perspective, or the veil of rain
	Rainy // or snow

	AllRound // the picture is equirectangular
	Areas    // some of the lamps are rectangles or discs

	Thinned  // it is sparse only where its history is good
	Flexible // it takes some features from its push constants

	Grounded   // there is an endless ground
	Backdrop   // what is behind the world is a backdrop, or nothing
	Optics     // some clear material is frosted or has an interior
	Subsurface // some material is like wax
	Caustics   // light is followed through what is polished

	Currents // some water runs
	Windy    // the wind sways plants and raises waves
	Distant  // the world goes on beyond the near window
	Round    // it is a globe, so up is away from its centre
)

// FirstGradeBit is the lowest of the second specialisation constant. Add no feature before it, as the first is full.
const FirstGradeBit = 32

// When returns s if on, and else no features.
func (s Set) When(on bool) Set {
	if on {
		return s
	}
	return 0
}

// Has reports whether any of the given features is in s.
func (s Set) Has(some Set) bool { return s&some != 0 }
