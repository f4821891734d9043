// Package shaders holds the GLSL and the SPIR-V built from it, which is committed
// so that `go build` needs no shader compiler. `make shaders` builds it again.
package shaders

import _ "embed" // for the SPIR-V below

// The compute kernels, each built from the .comp file of the same name.
var (
	//go:embed spv/hit.comp.spv
	Hit []byte
	//go:embed spv/probe.comp.spv
	Probe []byte
	//go:embed spv/paths.comp.spv
	Paths []byte
	//go:embed spv/surface.comp.spv
	Surface []byte
	//go:embed spv/rim.comp.spv
	Rim []byte
	//go:embed spv/direct.comp.spv
	Direct []byte
	//go:embed spv/bounce.comp.spv
	Bounce []byte
	//go:embed spv/follow.comp.spv
	Follow []byte
	//go:embed spv/age.comp.spv
	Age []byte
	//go:embed spv/temporal.comp.spv
	Temporal []byte
	//go:embed spv/filter.comp.spv
	Filter []byte
	//go:embed spv/compose.comp.spv
	Compose []byte
	//go:embed spv/flat.comp.spv
	Flat []byte
	//go:embed spv/keep.comp.spv
	Keep []byte
	//go:embed spv/resolve.comp.spv
	Resolve []byte
	//go:embed spv/meter.comp.spv
	Meter []byte
	//go:embed spv/display.comp.spv
	Display []byte
)
