// Package shaders holds the GLSL and the SPIR-V built from it, which is committed
// so that `go build` needs no shader compiler. `make shaders` builds it again.
//
// lavapipe sets some limits that the shaders keep to. A storage buffer holds 128 MiB, so the voxel pool has up to four pages.
// A shader's loops get 65,535 turns in all, so a dispatch takes one sample. Before Mesa 23 it miscompiles a loop that a thread leaves
// in the middle, so the path tracer's loops end at their heads. It takes seconds to compile a kernel, so there the passes that light
// a picture have one kernel for every kind of sample, and package prune first takes out the features that are off.
package shaders

import "embed"

//go:embed spv/*.comp.spv
var kernels embed.FS

// Kernel returns the SPIR-V built from the .comp file of a name.
func Kernel(name string) ([]byte, error) { return kernels.ReadFile("spv/" + name + ".comp.spv") }
