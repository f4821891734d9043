package render

// features is what a kernel is specialised for. shaders/features.glsl has the same bits, and says what each means.
type features uint64

const (
	buried features = 1 << iota
	cut
	xray
	lights
	lamps
	sun
	headlamp
	shine
	glass
	coarseShadows
	sparse
	cached
	denoised
	moved
	suspect
	upscaled
	debug
	cursor
	aids
	marked
	sharpened
	thrifty
	contour
	bevel
	varied
	tufts
	textured
	blended
	stylised
	water
	leaves
	finest
)

// lighting is what the passes that trace shadows depend on.
const lighting = lights | lamps | sun | headlamp | shine | glass | coarseShadows | sparse | thrifty | water | finest | skyLit | cloudy

func (f features) when(on bool) features {
	if on {
		return f
	}
	return 0
}

func (f features) has(bits features) bool { return f&bits != 0 }

// sceneFeatures returns those that hold for every sample of the scene.
func (r *Renderer) sceneFeatures() features {
	s, table, overlay := &r.scene, r.mirror.Lights(), r.scene.Overlay
	overlay.Cursor = Cursor{}
	// Light may stream in at any time in an endless world, and a frame must not wait for its kernels then.
	return r.materials.features | thrifty.when(r.quality.thrifty) | finest.when(r.allFinest()) |
		buried.when(r.eyeIn != 0 && r.params.eyeMedium == 0 || s.Parallel) | cut.when(!s.Cut.Empty()) | xray.when(s.View == XRay) |
		lights.when(table.Root != 0 || r.materials.glows && s.World.Endless()) | lamps.when(table.Lamps > 0) | headlamp.when(r.params.lamp > 0) |
		debug.when(s.View != Lit) | cursor.when(s.Overlay.Cursor.Form != NoCursor) |
		aids.when(overlay != Overlay{} || !s.Cut.Empty()) | marked.when(r.marks.mirror != nil)
}

// allFinest reports whether the walk may forget about levels of detail. An endless world always has some coarse
// chunks sooner or later, and on a slow device the second set of kernels takes longer to compile than it saves.
func (r *Renderer) allFinest() bool {
	return !r.quality.thrifty && r.mirror.Stats().CoarseChunks == 0 && !r.scene.World.Endless()
}
