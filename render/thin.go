package render

import "karst/shaders/feature"

// A moving picture whose light holds still is thinned: one pixel in four takes a new sample, and the others keep their history.
// shaders/sparse.glsl says which, and gives more to the tiles that have just come into view.

// thinSide is the pixels along a square that has one sample. The rounds are the most of its pixels that get direct and bounce light.
const thinSide, directRounds, bounceRounds = 2, 4, 2

// thinCacheShare is what the cache keeps of its samples in a thinned frame. It is refreshed more slowly, and so forgets more slowly.
const thinCacheShare = 0.993

// mayThin reports whether a view can be thinned, and a memory is good enough to lean on. A device with no GPU is sparse anyway, and has no time for more kernels.
func (r *Renderer) mayThin(view View, m memory) bool {
	return min(m.light, m.bounce) >= memoryOnMove.bounce && view == Lit && !r.quality.thrifty
}

// thinnedForm returns a sample of a view with some features as it would be thinned, and whether it may be.
func (r *Renderer) thinnedForm(s sample, view View, f feature.Set, at resolution) (thin sample, may bool) {
	thin = s
	thin.recipe, thin.features = s.thinnedFor(f), s.features|feature.Sparse|feature.Thinned
	thin.light = min(s.light, memoryOnMove.light/(thinSide*thinSide)) // which reaches as many frames back
	if s.cache >= memoryOnMove.cache {
		thin.cache = max(s.cache, thinCacheShare)
	}
	return thin, s.first && s.cached && at.sparse <= 1 && r.mayThin(view, s.memory)
}

// thin returns the thinned form of a sample, if it may have one and that has its kernels.
func (r *Renderer) thin(s sample, plan plan) sample {
	thin, may := r.thinnedForm(s, r.scene.View, r.features, r.progress.shot.resolution)
	if !may {
		return s
	}
	if r.inBackground(plan) {
		if r.variants = r.appendSample(r.variants[:0], r.features, &thin); !r.kernels.has(r.variants) {
			r.kernels.ask(ahead, r.variants...)
			return s
		}
	}
	return thin
}

// thinnedFor filters in fewer and wider rounds. Sunlight has so little noise that three will do.
func (k recipe) thinnedFor(f feature.Set) recipe {
	k.thinned, k.sketched, k.strides = true, f.Has(feature.Contour), strides{1, 2, 6, 14}
	k.sheltered = f.Has(feature.Windy) && f.Has(feature.Water)
	if f.Has(feature.Sun) {
		k.strides = strides{1, 3, 8}
	}
	return k
}

// lights returns a shot with the squares that the recipe lights.
func (k *recipe) lights(s shot) shot {
	if k.thinned && s.resolution.sparse == 1 {
		s.resolution.sparse = thinSide
	}
	return s
}
