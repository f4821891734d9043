package world

// A Camera is a named place to look from, in voxel coordinates with Z up.
type Camera struct {
	Name         string
	Eye, Target  [3]float64
	FOV          float64 // vertical, in degrees
	Look         string  // the name of the look that goes with it, if one does
	Orthographic bool    // no perspective: the picture is as large as the perspective one is at the target
}
