package render

import (
	"errors"
	"image"

	"karst/render/gpu"
	"karst/shaders/feature"
	"karst/world"
)

// AOVs are the images beside the picture that a [Renderer.Still] is to make from the same samples. Users call
// them passes. Any of them has the picture traced at its full size, and its depth of field through a lens.
type AOVs struct {
	Light     bool    // see [Renderer.LightParts]
	Guides    bool    // see [Renderer.Guides]
	Occlusion float64 // the voxels that its rays reach, if it is wanted among the guides
	Sightings bool    // see [Renderer.SightedBy]
}

func (a AOVs) wanted() bool { return a != AOVs{} }

// aovRecipe is their part of a recipe.
type aovRecipe struct {
	lightParts, guides bool
	occlusionRays      int
}

// Occlusion is not denoised, so a picture of few samples has more rays in each.
const occlusionRays, mostOcclusionRaysASample = 96, 16

func (p plan) aovRecipe() aovRecipe {
	k := aovRecipe{lightParts: p.aovs.Light, guides: p.aovs.Guides}
	if p.aovs.Occlusion > 0 {
		k.occlusionRays = min((occlusionRays+p.samples-1)/p.samples, mostOcclusionRaysASample)
	}
	return k
}

// needAOVs makes their buffers on first use.
func (t *targets) needAOVs(a AOVs) (err error) {
	need := func(on bool, resources ...resource) {
		for _, r := range resources {
			if on && err == nil && t.buffers[r] == nil {
				t.buffers[r], err = t.device.NewBuffer(gpu.BufferDesc{Label: "render pass", Bytes: widestPixel * int64(t.pixels)})
			}
		}
	}
	need(a.Light || a.Guides, aovHits)
	need(a.Guides, aovAlbedo, aovNormal)
	need(a.Light, aovCoats, aovHistory, aovPastHistory, aovScratch, aovEmission, aovDirect, aovIndirect)
	return err
}

// surfaceAOVs follow the surface pass, while the coats have no air in them.
func (k recipe) surfaceAOVs(hits, places, texels resource) (chain []pass) {
	if k.guides {
		guides := pathPass(aovGuidesStage, reads(hits), reads(places), reads(texels), reads(textureTexels), writes(aovAlbedo), writes(aovNormal))
		guides.stride = k.occlusionRays
		chain = append(chain, guides)
	}
	if k.lightParts {
		chain = append(chain, pathPass(aovEmissionStage, reads(hits), reads(places), reads(texels), reads(coats), writes(aovCoats)))
	}
	return chain
}

// keepsMet is the stride at which the bounce pass leaves the direct part of its light in the texel's third word.
const keepsMet = 1

// splitPasses part the bounce light in two and denoise those, before the picture's own denoiser writes over the
// places. They return where the two are, and a buffer that is left over. The hits are no longer needed by then.
func (k recipe) splitPasses(places, texels resource) (chain []pass, split, spare resource) {
	split, spare = aovScratch, aovHits
	chain = []pass{newPass(aovSplitStage, reads(texels), writes(split))}
	if !k.denoised {
		return chain, split, spare
	}
	chain = append(chain, newPass(temporalStage, reads(places), reads(split), reads(aovPastHistory), writes(aovHistory), writes(news)))
	from := aovHistory
	for _, stride := range k.strides {
		if stride > 0 {
			split, spare = spare, split
			filter := newPass(filterStage, reads(from), writes(split))
			filter.stride = stride
			chain, from = append(chain, filter), split
		}
	}
	return chain, from, spare
}

// Guides returns what the first surface in each pixel is like, row by row from the top, after a [Renderer.Still] with
// [AOVs.Guides]: its linear colour and then the share of its sky that nothing near hides, and its normal in the world.
// Each is a mean over the pixel, in which the sky has no colour and no normal, and is open.
func (r *Renderer) Guides() (albedo, normal [][4]float32, err error) {
	if !r.progress.sample.guides {
		return nil, nil, errNoAOV
	}
	albedo, err = r.readAOV(aovAlbedo)
	if err == nil {
		normal, err = r.readAOV(aovNormal)
	}
	return albedo, normal, err
}

var errNoAOV = errors.New("the picture was made without that pass")

func (r *Renderer) readAOV(which resource) ([][4]float32, error) {
	return readBack[[4]float32](r, r.targets.buffers[which], area(r.progress.shown.size))
}

// LightParts returns emission, direct and indirect light, which add up to [Renderer.Radiance], after a [Renderer.Still]
// with [AOVs.Light]. The sky is emission. The air's light is direct, as is the glow and the sky that mirrors and glass show.
func (r *Renderer) LightParts() (parts [3][][4]float32, err error) {
	if !r.progress.sample.lightParts {
		return parts, errNoAOV
	}
	radiance, err := r.readPicture()
	for i, which := range [...]resource{aovEmission, aovDirect, aovIndirect} {
		if err == nil {
			parts[i], err = r.readAOV(which)
		}
	}
	if err != nil {
		return parts, err
	}
	// They are sums of the same samples as the picture is the mean of.
	for i, light := range radiance {
		for c := range 3 {
			if sum := parts[0][i][c] + parts[1][i][c] + parts[2][i][c]; sum > 0 {
				for _, part := range parts {
					part[i][c] = part[i][c] / sum * light[c]
				}
			}
		}
	}
	return parts, nil
}

// Sightings is what each pixel of a picture sees.
type Sightings struct {
	packed []packedSurface
	origin world.Pos
}

// At returns that of a pixel, counting row by row from the top.
func (s Sightings) At(pixel int) Sighting { return s.packed[pixel].sighting(s.origin) }

// SightedBy walks the eye's rays of one of the last [Renderer.Still]'s samples again. Those of
// sample 0 go through the middle of each pixel. A pinhole leaves out the depth of field.
func (r *Renderer) SightedBy(sample int, pinhole bool) (Sightings, error) {
	p := &r.progress
	if !p.begun() || p.underWay() {
		return Sightings{}, errNoPicture
	}
	if err := r.beginAside(); err != nil {
		return Sightings{}, err
	}
	size, hit := p.shown.traced(), hitPass(scratchA)
	r.push = p.shown.push(size)
	// Like any sample but the first, it does not make the picture wait for chunks.
	r.push.samples, r.push.seed, r.push.jitter = 1, p.seed-uint32(p.samples-sample), jitter(sample)
	r.dispatch(&hit, r.features&^feature.ThinLens.When(pinhole), p.shown, image.Rectangle{Max: size})
	if r.features.Has(feature.Distant) {
		r.dispatch(new(farPass(scratchA, false)), r.features&^feature.ThinLens.When(pinhole), p.shown, image.Rectangle{Max: size})
	}
	if err := r.submit(false); err != nil {
		return Sightings{}, err
	}
	packed, err := readBack[packedSurface](r, r.targets.buffers[scratchA], area(size))
	return Sightings{packed, p.shown.origin}, err
}
