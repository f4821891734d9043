package pictures

// shareSize keeps the frame guide to the dialog's size, and that to the shape of a panorama while its camera is one.
func (e *Pictures) shareSize() {
	x, g, id := &e.choices, &e.Stage.Guide, e.camera
	if x.kind == renderPath && len(x.stops) > 0 {
		id = x.stops[0]
	}
	key, _ := e.seenFrom(id) // the notice tells of a missing look
	if g.Size[0] = x.width; !key.Camera.Panorama && !x.allRound {
		g.Size[1] = x.height
	}
	x.allRound = key.Camera.Panorama
	x.height = int32(g.RenderSize(x.allRound).Y)
}
