package render

import "karst/shaders/feature"

// A stage is a kind of pass, with one shader and one timer.
type stage int

const (
	ageStage stage = iota
	swayStage
	sketchStage
	hitStage
	farStage
	shelterStage
	surfaceStage
	farLightStage
	skylineStage
	rimStage
	coreStage
	fogStage
	fogFilterStage
	globeSkyStage
	fogVeilStage
	fogPlainStage
	weatherStage
	outdoorsStage
	directStage
	causticStage
	bounceStage
	cacheStage // follows the few paths that the cache needs
	pathStage  // follows every path
	deliverStage
	tallyStage
	temporalStage
	filterStage
	composeStage
	flatStage
	keepStage
	resolveStage
	meterStage
	lensStage
	bloomStage
	displayStage
	probeStage
	walkStage
	bakeStage
	aovGuidesStage
	aovEmissionStage
	aovSplitStage
	aovSharesStage
	aovGatherStage
	stageCount
)

// A grid is what a pass has a thread for.
type grid int

const (
	tracedGrid  grid = iota // each traced pixel
	litGrid                 // each of those that is lit in this frame
	queueGrid               // the same, or with no GPU a part of them, which take the paths of a cached sample in turn
	airGrid                 // each cell of the air's
	groupGrid               // each workgroup of the traced pixels
	shownGrid               // each pixel of the picture
	cacheGrid               // each entry of the cache
	skylineGrid             // a workgroup for each column of the skyline
	ownGrid                 // whatever its caller asks for
)

// seeing is what the passes that include shaders/see.glsl depend on, and thinning those that include shaders/sparse.glsl.
const (
	seeing   = feature.Buried | feature.Cut | feature.ThinLens | feature.Contour | feature.Finest | feature.Grounded | feature.Round
	thinning = feature.Sparse | feature.Thinned | feature.Sun
)

var stages = [stageCount]struct {
	name   string
	shader string
	grid   grid
	traces bool        // it is given the mirror
	uses   feature.Set // no others make a new kernel
	guess  float64     // nanoseconds a thread on two cores of lavapipe, until measured
}{
	ageStage:     {"age", "age", cacheGrid, false, feature.Moved, 10},
	swayStage:    {"sway", "sway", ownGrid, false, 0, 100},
	sketchStage:  {"sketch", "sketch", litGrid, true, seeing, 1200},
	hitStage:     {"hit", "hit", tracedGrid, true, seeing | feature.XRay | feature.Thinned, 400},
	shelterStage: {"shelter", "shelter", groupGrid, true, feature.Finest | feature.Round, 400},
	surfaceStage: {"surface", "surface", tracedGrid, true,
		feature.Headlamp | feature.Shine | feature.Glass | feature.Denoised | feature.ThinLens | skySeen | feature.Rainy | feature.Water | feature.Currents | appearance | feature.Stylised | foggy | feature.Hazy | feature.Sparse | feature.Thinned |
			feature.Optics | feature.Grounded | feature.Backdrop | feature.Distant | feature.Windy, 60},
	farStage:      {"far", "far", tracedGrid, true, feature.Round | feature.Buried | feature.ThinLens, 100},
	farLightStage: {"far_light", "far_light", litGrid, true, farLighting, 150},
	skylineStage:  {"skyline", "skyline", skylineGrid, true, 0, 1500},
	coreStage:     {"core", "core", tracedGrid, true, feature.ThinLens, 20},
	rimStage:      {"rim", "rim", tracedGrid, true, feature.Buried | feature.Cut | feature.ThinLens | feature.Contour | feature.Round, 100},
	directStage:   {"direct", "direct", litGrid, true, lighting&^feature.Grounded | thinning | shading | feature.Stylised | feature.Leaves | feature.Caustics | feature.Windy, 1200},
	causticStage:  {"caustic", "caustic", litGrid, true, lighting&^(feature.Headlamp|feature.Subsurface|feature.CoarseShadows) | thinning | shading | feature.Stylised | feature.Caustics | feature.Windy, 300},
	bounceStage: {"bounce", "bounce", litGrid, true,
		feature.Lights | feature.Shine | feature.Glass | thinning | feature.Cached | feature.Debug | feature.SkyLit | feature.Water | feature.Currents | shading | feature.Stylised | feature.Finest | optics, 700},
	cacheStage:    {"cache", "follow", queueGrid, true, lighting | feature.Cached | feature.Thinned, 800},
	pathStage:     {"path", "follow", litGrid, true, lighting, 2500},
	deliverStage:  {"deliver", "deliver", queueGrid, true, feature.Thrifty | feature.Shine | feature.Cached | feature.SkyLit | feature.Thinned, 30},
	tallyStage:    {"tally", "tally", cacheGrid, false, 0, 10},
	temporalStage: {"temporal", "temporal", tracedGrid, false, thinning | feature.Moved | feature.Suspect | shading | feature.Windy, 120},
	filterStage:   {"filter", "filter", tracedGrid, false, shading | feature.Thinned, 90},
	composeStage:  {"compose", "compose", tracedGrid, false, feature.Sparse | feature.Shine | feature.Denoised | feature.Debug | feature.Backdrop | feature.Grounded | feature.Optics, 30},
	flatStage:     {"flat", "flat", tracedGrid, true, appearance | feature.Grounded | feature.Backdrop | feature.Distant | feature.Buried, 30},
	keepStage:     {"keep", "keep", shownGrid, false, feature.Backdrop, 15},
	resolveStage:  {"resolve", "resolve", shownGrid, false, feature.Moved | feature.Suspect | feature.Upscaled | feature.Backdrop | feature.Windy, 40},
	meterStage:    {"meter", "meter", ownGrid, false, feature.Round, 0},
	lensStage:     {"lens", "lens", ownGrid, false, feature.Thrifty, 100},
	bloomStage:    {"bloom", "bloom", ownGrid, false, feature.LensBlur, 60},
	displayStage:  {"display", "display", shownGrid, false, feature.Cursor | feature.Aids | feature.Marked | feature.Sharpened | grading | feature.Backdrop | feature.Round, 40},
	probeStage:    {"probe", "probe", ownGrid, true, 0, 0},
	bakeStage:     {"bake", "bake", ownGrid, true, lighting &^ (feature.Headlamp | feature.Grounded), 0},
	walkStage:     {"walk", "paths", tracedGrid, true, feature.Finest, 1500},

	fogStage:       {"fog", "fog", airGrid, true, airLighted | feature.Moved, 3000},
	fogFilterStage: {"fog_filter", "fog_filter", airGrid, false, foggy | feature.SkyLit | feature.Lights, 200},
	fogVeilStage:   {"fog_veil", "fog_veil", tracedGrid, false, airDrawn, 90},
	globeSkyStage:  {"globe_sky", "globe_sky", litGrid, false, skySeen | feature.Hazy | feature.Shine | feature.Denoised | feature.ThinLens, 1500},
	fogPlainStage:  {"fog_plain", "fog_plain", tracedGrid, true, airLighted, 800},
	weatherStage:   {"weather", "weather", tracedGrid, true, airDrawn, 400},
	outdoorsStage:  {"outdoors", "outdoors", tracedGrid, true, airDrawn | feature.Backdrop, 200},

	aovGuidesStage:   {"aov_guides", "aov_guides", tracedGrid, true, seeing | appearance | feature.Distant | feature.Windy, 3000},
	aovEmissionStage: {"aov_emission", "aov_emission", tracedGrid, true, feature.Headlamp | feature.Shine | feature.Glass | feature.Water | feature.Currents | shading | optics | feature.Distant, 40},
	aovSplitStage:    {"aov_split", "aov_split", tracedGrid, false, 0, 15},
	aovSharesStage:   {"aov_shares", "aov_shares", tracedGrid, false, feature.Denoised, 40},
	aovGatherStage:   {"aov_gather", "aov_gather", tracedGrid, false, 0, 20},
}

// A pass is one dispatch over its stage's grid. Its bindings are the frame's parameters, a mirror
// if it traces or displays, and then its resources in order. Its barriers follow from the same list.
type pass struct {
	stage     stage
	resources []use
	stride    int // of a filter; for other passes, as their shader says
	layers    int // of workgroups; zero is one
}

// A use is a resource, and whether a pass writes it.
type use struct {
	resource
	written bool
}

func reads(r resource) use  { return use{r, false} }
func writes(r resource) use { return use{r, true} }

func newPass(s stage, resources ...use) pass { return pass{stage: s, resources: resources} }

// sketch is where the contour of a thinned picture is, until the surface pass.
const sketch = scratchB

func hitPass(into resource) pass {
	return newPass(hitStage, reads(materials), writes(into), reads(sketch))
}

// A tally pass with a stride of clearing keeps nothing.
var tallyPass = newPass(tallyStage, writes(visibility))

const clearing = 1

// pathPass is one that includes shaders/path.glsl.
func pathPass(s stage, resources ...use) pass {
	return newPass(s, append([]use{reads(materials), reads(lightTable), writes(counters)}, resources...)...)
}

// A recipe is what the choice of one sample's passes depends on.
type recipe struct {
	outdoorRecipe
	aovRecipe
	farRecipe
	first     bool // the sample after a change, whose hits the overlays keep
	lit       bool
	cached    bool
	ages      bool // the cache forgets first
	denoised  bool
	rims      bool // of glowing voxels get more rays
	cores     bool // and their middles are hot
	caustics  bool // of the sun or of lamps
	briefly   bool // its paths are delivered in two steps, as a thinned one's are
	thinned   bool
	sketched  bool // its contour is found for one pixel in four
	sheltered bool // and so is, for one in 64, whether the wind reaches water
	lightRays int  // that each pixel sends to the lights of the tree
	tallies   bool // what those rays find is learnt
	blank     bool // and nothing is known yet
	strides   strides
	reproject bool // the last picture is followed to where it is now
}

// strides are the pixels between the taps in each round of the denoiser. Zero ends them.
type strides [5]int

// passes returns the chain of one sample. Two scratch buffers serve each pass in turn,
// and the history that is about to be written holds the sights, and then the queue of paths, until then.
func (k recipe) passes() (chain []pass) {
	hits, spent, colours := scratchA, scratchA, scratchB
	if k.first {
		hits = guideHits
	} else if k.guides || k.lightParts {
		hits = aovHits
	}
	var split, shares resource // of the light's parts
	if k.ages {
		chain = append(chain, newPass(ageStage, writes(lightCache)))
	}
	if k.tallies && k.blank {
		first := tallyPass
		first.stride = clearing
		chain = append(chain, first)
	}
	if k.sketched {
		chain = append(chain, newPass(sketchStage, reads(materials), writes(sketch)))
	}
	chain = append(chain, hitPass(hits))
	if k.far {
		chain = append(chain, farPass(hits, !k.lit || k.guides))
	}
	if k.skyline {
		chain = append(chain, skylinePass)
	}
	if k.lit {
		const places, texels, sights, queue = scratchA, scratchB, history, history
		if k.sheltered {
			chain = append(chain, newPass(shelterStage, reads(materials), reads(hits), writes(news)))
		}
		chain = append(chain, pathPass(surfaceStage, reads(hits), writes(places), writes(texels), writes(coats), writes(sights), reads(textureTexels), writes(behind), reads(news)))
		if k.far {
			chain = append(chain, newPass(farLightStage, reads(materials), reads(places), writes(texels), writes(coats)))
		}
		if k.rims {
			chain = append(chain, newPass(rimStage, reads(materials), reads(places), writes(coats)))
		}
		if k.cores {
			chain = append(chain, newPass(coreStage, reads(materials), reads(places), reads(texels), writes(coats)))
		}
		chain = append(chain, k.surfaceAOVs(hits, places, texels)...)
		chain = append(append(chain, k.airPasses(places, sights, texels)...), k.lightPasses(places, texels, queue)...)
		if k.lightParts {
			var splitting []pass
			splitting, split, shares = k.splitPasses(places, texels)
			chain = append(chain, splitting...)
		}
		light := texels
		if k.denoised {
			chain, light = append(chain, newPass(temporalStage, reads(places), reads(texels), reads(pastHistory), writes(history), writes(news))), history
		}
		for _, stride := range k.strides {
			if stride == 0 {
				break
			}
			filter := newPass(filterStage, reads(light), writes(light.otherScratch()))
			filter.stride = stride
			chain, light = append(chain, filter), light.otherScratch()
		}
		if k.lightParts {
			chain = append(chain, newPass(aovSharesStage, reads(light), reads(split), reads(coats), reads(aovCoats), writes(shares)))
		}
		colours = light.otherScratch()
		chain, spent = append(chain, newPass(composeStage, reads(light), reads(coats), writes(colours), writes(heldParts), writes(behind))), colours.otherScratch()
	} else if k.outdoors {
		chain = append(chain, newPass(outdoorsStage, reads(hits), writes(colours)))
	} else {
		chain = append(chain, newPass(flatStage, reads(materials), reads(hits), writes(colours), reads(textureTexels)))
	}
	if k.lightParts {
		chain = append(chain, newPass(aovGatherStage, reads(colours), reads(shares), writes(aovEmission), writes(aovDirect), writes(aovIndirect)))
	}
	if k.reproject {
		chain = append(chain, newPass(keepStage, reads(picture), writes(spent), writes(behind)))
	}
	return append(chain, newPass(resolveStage, reads(colours), reads(guideHits), reads(spent), writes(picture), writes(behind), reads(materials), reads(news)))
}

// lightPasses leave each lit pixel's direct and bounce light in its texel.
func (k recipe) lightPasses(places, texels, queue resource) (chain []pass) {
	direct := pathPass(directStage, reads(places), writes(texels), reads(pastHistory), writes(visibility), reads(news))
	bounce := pathPass(bounceStage, reads(lightCache), writes(queue), writes(places), writes(texels), reads(news))
	follow := pathPass(pathStage, reads(queue), writes(places), reads(pastHistory))
	deliver := pathPass(deliverStage, writes(lightCache), writes(queue), reads(places), writes(texels), writes(cacheLists))
	if k.thinned {
		direct.layers, bounce.layers = directRounds, bounceRounds
	}
	if k.lightParts {
		bounce.stride = keepsMet
	}
	for direct.stride = range k.lightRays {
		chain = append(chain, direct)
	}
	if k.caustics {
		caustic := pathPass(causticStage, reads(places), writes(texels), reads(news))
		caustic.layers = direct.layers
		chain = append(chain, caustic)
	}
	if k.tallies {
		chain = append(chain, tallyPass)
	}
	steps := []int{joinAndGive}
	if k.cached {
		follow.stage, steps = cacheStage, []int{join, addUp, giveMean}
	}
	if k.thinned || k.briefly {
		steps = []int{joinAndGive, addUp} // few of its paths are a pixel's own
	}
	chain = append(chain, bounce, follow)
	for _, deliver.stride = range steps {
		chain = append(chain, deliver)
	}
	return chain
}

// The steps of shaders/deliver.comp.
const (
	join = iota
	addUp
	giveMean
	joinAndGive
)
