package format

import (
	"strconv"

	"karst/world"
)

// WithDataVersion returns a material that remembers which release of Minecraft its block is spelt for. The number
// is kept as a key of its MATL, so that it goes wherever the material does, a .vox included.
func WithDataVersion(m world.Material, version int32) world.Material {
	if version > 0 {
		m.Foreign = materialKeys(m).With(dataVersionKey, strconv.Itoa(int(version))).text()
	}
	return m
}

// DataVersion returns that of [WithDataVersion], or 0.
func DataVersion(m world.Material) int32 {
	n, _ := strconv.ParseInt(attributesOf(m.Foreign)[dataVersionKey], 10, 32)
	return int32(max(n, 0))
}
