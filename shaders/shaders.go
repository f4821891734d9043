// Package shaders holds the GLSL and the SPIR-V built from it, which is committed
// so that `go build` needs no shader compiler. `make shaders` builds it again.
package shaders

import "embed"

//go:embed spv/*.comp.spv
var kernels embed.FS

// Kernel returns the SPIR-V built from the .comp file of a name.
func Kernel(name string) ([]byte, error) { return kernels.ReadFile("spv/" + name + ".comp.spv") }
