package format

import (
	"strings"
)

// RenderSettings are the values of MagicaVoxel's Render panel, by group and key, as in "inf.angle". Neither has its underscore.
type RenderSettings Attributes

// earlierKeys gives today's name for what versions before 0.99.4 called otherwise.
var earlierKeys = map[string]string{
	"inf.I": "inf.i", "inf.color": "inf.k", "uni.I": "uni.i", "uni.color": "uni.k",
	"ground.enable": "setting.ground", "bg.enable": "setting.bg_c", "rDIS.gd_color": "ground.color", "rDIS.bg_color": "bg.color",
	"len.fov": "lens.fov", "len.dof": "lens.aperture", "len.exp": "film.stops", "len.vig": "film.vig", "len.gam": "film.gam",
	"lens.dof": "lens.aperture", "lens.exp": "film.stops", "lens.expo": "film.expo", "lens.vig": "film.vig", "lens.gam": "film.gam",
}

// groupsOf has the chunks that hold settings, and the group of those that name none.
var groupsOf = map[string]string{"rOBJ": "", "rLIT": "", "POST": "", "rLEN": "len", "rDIS": "rDIS"}

// RenderSettingsIn finds them among [Extras.Chunks]. It passes over what it cannot read.
func RenderSettingsIn(chunks []byte) RenderSettings {
	all := RenderSettings{}
	for c := (cursor{data: chunks}); len(c.data) > 0; {
		group, holds := groupsOf[string(c.take(4))]
		content, children := int(c.int()), int(c.int())
		body := cursor{data: c.take(content)}
		c.take(children)
		if !holds {
			continue
		}
		given := body.dict().attributes()
		if group == "" {
			group = strings.TrimLeft(given["_type"], "_")
		}
		for key, value := range given {
			name := group + "." + strings.TrimLeft(key, "_")
			if today, earlier := earlierKeys[name]; earlier {
				name = today
			}
			all[name] = value
		}
	}
	return all
}

// Number returns a setting that is one number.
func (s RenderSettings) Number(key string) (_ float64, given bool) {
	var v [1]float64
	given = Attributes(s).Numbers(key, v[:])
	return v[0], given
}

// Colour returns a setting that is three numbers up to 255.
func (s RenderSettings) Colour(key string) (c [3]uint8, given bool) {
	var v [3]float64
	given = Attributes(s).Numbers(key, v[:])
	for i := range c {
		c[i] = uint8(within(v[i], 0, 255))
	}
	return c, given
}
