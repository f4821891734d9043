package look

import (
	"slices"
	"strings"

	"karst/scene/property"
)

// Settings lists every setting, in the order of the panel and of files. It must not be changed.
var Settings = withNeeds(property.NewSchema(Default(),
	slices.Concat(exposureSettings, gradeSettings, lightSettings, outdoorSettings, windSettings, studioSettings, surfaceSettings, qualitySettings)...))

// Set changes the setting with the given key, from text. A file that is set to the path that it has keeps its contents.
func (l *Look) Set(key, text string) error {
	if f := l.Get(key).File(); f.Contents != nil && f.Path == strings.TrimSpace(text) {
		return nil
	}
	return Settings.Set(l, key, text)
}

// Get returns the value of the setting with the given key, or the zero Value if there is none.
func (l *Look) Get(key string) property.Value {
	s, err := Settings.Find(key)
	if err != nil {
		return property.Value{}
	}
	return s.Get(l)
}

// Clamped returns the look with each of its numbers within its range.
func (l Look) Clamped() Look {
	for _, s := range Settings {
		if s.Type == property.NumberType && (s.Optional == 0 || s.Get(&l).On()) {
			_ = s.Set(&l, property.Number(min(max(s.Get(&l).Number(), s.Min), s.Max))) // which is in range
		}
	}
	return l
}
