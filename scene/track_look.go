package scene

import (
	"karst/render/look"
	"karst/scene/property"
)

// LookName stands for the project's look where an object's name would.
const LookName = "look"

// LookProperty returns the look's setting with a key.
func LookProperty(key string) (property.Property, error) {
	f, err := look.Settings.Find(key)
	return f.Property, err
}

// CheckLookTracks says why the look cannot have its tracks, if it cannot.
func (s *Settings) CheckLookTracks() error { return s.LookTracks.check(LookProperty) }

// LookAt returns a look with the settings that have tracks as they are at a frame.
func (s *Settings) LookAt(l look.Look, frame int) look.Look { return s.lookPast(l, frame, 0) }

func (s *Settings) lookPast(l look.Look, frame int, part float64) look.Look {
	for _, t := range s.LookTracks {
		if f, err := look.Settings.Find(t.Property); err == nil {
			_ = f.Set(&l, t.past(f.Property, frame, part)) // a track keeps within its property's range
		}
	}
	return l
}

// Keyed returns a look with the settings that have tracks as the document has them now. Keys hold whichever look is chosen or carried.
func (d *Document) Keyed(l look.Look) look.Look {
	for _, t := range d.LookTracks {
		if f, err := look.Settings.Find(t.Property); err == nil {
			_ = f.Set(&l, f.Get(&d.Look)) // one look can have what another has
		}
	}
	return l
}

// ForFrame returns the settings with the look as it is at a frame.
func (s *Settings) ForFrame(frame int) *Settings {
	if len(s.LookTracks) == 0 {
		return s
	}
	moved := *s
	if moved.Look = s.LookAt(s.Look, frame); moved.Look == s.Look {
		return s
	}
	return &moved
}

// keyChanges makes a key at a frame of each setting with a track that differs from what it was.
func (s *Settings) keyChanges(was *Settings, frame int) {
	s.LookTracks = s.LookTracks.keying(frame, was.LookTracks, func(key string) (before, now property.Value) {
		return was.Look.Get(key), s.Look.Get(key)
	})
	s.Look = s.LookAt(s.Look, frame)
}
