package shaders

import _ "embed" // for the SPIR-V below

// UIVertex is the SPIR-V of ui.vert.
//
//go:embed spv/ui.vert.spv
var UIVertex []byte

// UIFragment is the SPIR-V of ui.frag.
//
//go:embed spv/ui.frag.spv
var UIFragment []byte
