package budget

import (
	"fmt"
	"strings"

	"karst/render/look"
	"karst/scene/property"
)

// A remedy says how to lower a line, and which setting of the look that takes, if any.
// It says nothing if its step has been taken as far as it goes, or would change nothing.
type remedy func(l *look.Look, u *Usage) (advice, key string)

func plainly(advice string) remedy {
	return func(*look.Look, *Usage) (string, string) { return advice, "" }
}

func (r remedy) when(applies func(*look.Look, *Usage) bool) remedy {
	return func(l *look.Look, u *Usage) (string, string) {
		if !applies(l, u) {
			return "", ""
		}
		return r(l, u)
	}
}

func lit(_ *look.Look, u *Usage) bool       { return !u.Unlit }
func generated(_ *look.Look, u *Usage) bool { return u.Generated }

var (
	upscale       = moved("quality.scale", up)
	halfLight     = moved("quality.half_light", up).when(lit)
	coarseShadows = moved("quality.coarse_shadows", up).when(lit)
	sharpen       = moved("quality.sharpen", off)
	bounces       = moved("light.bounces", down).when(lit)
	noCaustics    = plainly("Set Caustics (light.caustics) to resting.").when(func(l *look.Look, _ *Usage) bool { return l.Light.Caustics == look.CausticsAlways })

	noFog = []remedy{moved("fog.density", off), moved("fog.ground", off),
		plainly("Remove fog volumes.").when(func(l *look.Look, _ *Usage) bool { return len(l.Fog.Volumes()) > 0 })}
	noEffects = append([]remedy{moved("grade.bloom", off), moved("focus.aperture", off), moved("weather.rain", off)}, noFog...)

	smallerPicture = plainly("Make the viewport, or --size, smaller.")
	smallerEdits   = plainly("Use a smaller brush Radius, or fly slower.")
	lessGlow       = plainly("Set Emission to 0 on widespread materials, and place lights instead.").when(func(_ *look.Look, u *Usage) bool { return u.GlowingFaces > 0 })
	lessOnGPU      = plainly("Lower --gpu-memory, which draws far chunks coarser.")
	lessKept       = plainly("Bake the generator where it is sculpted most.").when(generated)
	lessShine      = plainly("Show less glass and polished metal.").when(func(_ *look.Look, u *Usage) bool { return u.Shiny })
	dropHidden     = plainly("Export with “Drop voxels nobody can see” (--drop-hidden), or a smaller region.").when(func(_ *look.Look, u *Usage) bool { return !u.Export.DropsHidden })
	smallerRegion  = plainly("Export a smaller region (--region).")
)

type direction int

const (
	up direction = iota
	down
	off // an effect costs the same at any strength but none
)

func moved(key string, d direction) remedy {
	return func(l *look.Look, _ *Usage) (string, string) {
		for i := range look.Settings {
			if s := &look.Settings[i]; s.Key == key {
				return adviceToMove(s, l, d)
			}
		}
		return "", ""
	}
}

func adviceToMove(s *property.Field[look.Look], l *look.Look, d direction) (advice, key string) {
	isSwitch, most := s.Type == property.SwitchType, s.Max
	if isSwitch {
		most = 1
	}
	if value := s.Get(l).Number(); d == up && value >= most || d != up && value <= s.Min {
		return "", ""
	}
	verb := "Lower"
	switch {
	case isSwitch && d == up:
		verb = "Turn on"
	case isSwitch:
		verb = "Turn off"
	case d == up:
		verb = "Raise"
	case d == off:
		return fmt.Sprintf("Set %s (%s) to %g.", s.Title, s.Key, s.Min), s.Key
	}
	return fmt.Sprintf("%s %s (%s).", verb, s.Title, s.Key), s.Key
}

// effectNamed advises turning off the first setting that has a pass's name in its key, as "fog.density" and "sky.fog" have for "fog".
func effectNamed(pass string) remedy {
	name, _, _ := strings.Cut(strings.NewReplacer("_", " ", "-", " ").Replace(pass), " ")
	return func(l *look.Look, _ *Usage) (string, string) {
		for i := range look.Settings {
			if s := &look.Settings[i]; (strings.HasPrefix(s.Key, name+".") || strings.HasSuffix(s.Key, "."+name)) && (s.Type == property.SwitchType || s.Type == property.NumberType) {
				return adviceToMove(s, l, off)
			}
		}
		return "", ""
	}
}
