package budget

import (
	"fmt"
	"strings"

	"karst/render/look"
	"karst/scene/property"
)

// A remedy says how to lower a line, and which setting of the look that takes, if any.
// It says nothing if the look has gone as far as it can.
type remedy func(l *look.Look) (advice, key string)

func plainly(advice string) remedy { return func(*look.Look) (string, string) { return advice, "" } }

var (
	upscale       = moved("quality.scale", up)
	halfLight     = moved("quality.half_light", up)
	coarseShadows = moved("quality.coarse_shadows", up)
	sharpen       = moved("quality.sharpen", off)
	bounces       = moved("light.bounces", down)

	noFog = []remedy{moved("fog.density", off), moved("fog.ground", off), plainly("Remove fog volumes.")}

	smallerPicture = plainly("Make the viewport, or --size, smaller.")
	smallerEdits   = plainly("Use a smaller brush Radius, or fly slower.")
	lessGlow       = plainly("Set Emission to 0 on widespread materials, and place lights instead.")
	lessOnGPU      = plainly("Lower --gpu-memory, which draws far chunks coarser.")
	lessKept       = plainly("Bake the generator where it is sculpted most.")
)

type direction int

const (
	up direction = iota
	down
	off // an effect costs the same at any strength but none
)

func moved(key string, d direction) remedy {
	return func(l *look.Look) (string, string) {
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
	return func(l *look.Look) (string, string) {
		for i := range look.Settings {
			if s := &look.Settings[i]; (strings.HasPrefix(s.Key, name+".") || strings.HasSuffix(s.Key, "."+name)) && (s.Type == property.SwitchType || s.Type == property.NumberType) {
				return adviceToMove(s, l, off)
			}
		}
		return "", ""
	}
}
