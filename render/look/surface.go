package look

// Surface is the shape and grain that voxels are drawn with.
type Surface struct{}

var defaultSurface = Surface{}

var surfaceSettings = []Setting{}
