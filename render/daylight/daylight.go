// Package daylight gives a look's sun to code that draws nothing, such as an export.
package daylight

import (
	"github.com/go-gl/mathgl/mgl64"

	"karst/render/internal/sky"
	"karst/render/look"
)

// Sun returns the unit direction to the sun over flat land, or after dusk to the moon, and its irradiance under no cloud.
// That is zero for a panorama, whose sun is in its picture.
func Sun(o *look.Outdoors) (towards, irradiance mgl64.Vec3) {
	if o.Sun.Strength == 0 || o.Sky.Kind == look.PanoramaSky {
		return towards, irradiance
	}
	var l sky.Light
	l.Update(o, nil)
	return l.Beam.Dir, l.Beam.Light
}
