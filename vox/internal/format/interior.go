package format

import (
	"slices"
	"strconv"
	"strings"

	"karst/world"
)

// mediaNames are the values of _media_type, in the order of _media, and mediaKinds what Karst makes of each.
var (
	mediaNames = []string{"absorb", "scatter", "emit", "sss"}
	mediaKinds = []world.InteriorKind{world.Absorbing, world.Cloud, world.Luminous, world.Subsurface}
)

// densityScale is the density for each voxel that a _d of 1 stands for. MagicaVoxel does not publish its unit.
// What absorbs has less, as glass is tinted at its faces already.
func densityScale(kind world.InteriorKind) float32 {
	if kind == world.Absorbing {
		return 0.5
	}
	return 4
}

// usualDensity is MagicaVoxel's default for _d.
const usualDensity = 0.05

// holdsInterior reports whether MagicaVoxel shows the interior of a material.
func holdsInterior(m world.Material) bool { return m.Kind == world.Media || m.Transparency > 0 }

// interiorOf reads the keys of a MATL of a kind. A cloud scatters unless they say otherwise, and glass absorbs.
func interiorOf(kind world.MaterialKind, d dict) world.Interior {
	medium := slices.Index(mediaNames, strings.TrimLeft(d.name("_media_type"), "_"))
	if medium < 0 && kind == world.Media {
		medium = int(d.number(1, "_media"))
	} else if medium < 0 {
		medium = int(d.number(0, "_media"))
	}
	if medium < 0 || medium >= len(mediaKinds) {
		return world.Interior{}
	}
	density := d.number(0, "_d", "_att")
	if kind == world.Media || medium > 0 {
		density = d.number(usualDensity, "_d")
	}
	return world.Interior{Kind: mediaKinds[medium], Density: densityScale(mediaKinds[medium]) * float32(density), Forward: float32(d.number(0, "_g"))}.Clamped()
}

func interiorKeys(i world.Interior) []string {
	medium := slices.Index(mediaKinds, i.Kind)
	if medium < 0 {
		return nil
	}
	return []string{"_media", strconv.Itoa(medium), "_media_type", "_" + mediaNames[medium], "_d", decimal(i.Density / densityScale(i.Kind)), "_g", decimal(i.Forward)}
}
