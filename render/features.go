package render

import "karst/shaders/feature"

// lighting is what the passes that trace shadows depend on.
const lighting = feature.Lights | feature.Lamps | feature.Areas | feature.Sun | feature.Headlamp | feature.Shine | feature.Glass | feature.CoarseShadows |
	feature.Sparse | feature.Thrifty | feature.Water | feature.Currents | feature.Finest | feature.SkyLit | feature.Cloudy | feature.Round | optics

// optics is what the passes that follow a leg through glass, or to the ground, depend on.
const optics = feature.Optics | feature.Subsurface | feature.Grounded

// sceneFeatures returns those that hold for every sample of the scene.
func (r *Renderer) sceneFeatures() feature.Set {
	s, table, overlay := &r.scene, r.mirror.Lights(), r.scene.Overlay
	overlay.Cursor = Cursor{}
	// Light may stream in at any time in an endless world, and a frame must not wait for its kernels then.
	return r.materials.features | feature.Thrifty.When(r.quality.thrifty) | feature.Finest.When(r.allFinest()) |
		feature.Buried.When(r.eyeIn != 0 && r.params.eyeMedium == 0 || s.Orthographic()) | feature.Cut.When(s.cuts()) | feature.XRay.When(s.View == XRay) |
		feature.Lights.When(table.Root != 0 || r.materials.glows && r.endless) | feature.Lamps.When(table.Lamps > 0) |
		feature.Areas.When(table.Areas > 0 || table.Lamps > 0 && r.quality.flexible) |
		feature.Headlamp.When(r.params.lamp > 0) |
		feature.Debug.When(s.View != Lit) | feature.Cursor.When(s.Overlay.Cursor.Form != NoCursor) |
		feature.Aids.When(overlay != Overlay{} || s.cuts()) | feature.Marked.When(r.marks.mirror != nil)
}

// allFinest reports whether the walk may forget about levels of detail. An endless world always has some coarse
// chunks sooner or later, and on a slow device the second set of kernels takes longer to compile than it saves.
func (r *Renderer) allFinest() bool {
	return !r.quality.flexible && r.mirror.Stats().CoarseChunks == 0 && !r.endless
}
