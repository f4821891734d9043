package look

import (
	"slices"

	"karst/scene/property"
)

// Settings lists every setting, in the order of the panel and of files. It must not be changed.
var Settings = withNeeds(property.NewSchema(Default(),
	slices.Concat(exposureSettings, gradeSettings, lightSettings, outdoorSettings, surfaceSettings, qualitySettings)...))

// Set changes the setting with the given key, from text.
func (l *Look) Set(key, text string) error { return Settings.Set(l, key, text) }

// Get returns the value of the setting with the given key, or the zero Value if there is none.
func (l *Look) Get(key string) property.Value {
	s, err := Settings.Find(key)
	if err != nil {
		return property.Value{}
	}
	return s.Get(l)
}
