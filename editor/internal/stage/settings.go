package stage

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/scene"
	"karst/scene/property"
)

// Settings are all that a tool has, as they stand.
type Settings struct {
	Tool       string // the id of the action that takes it up, without "tool."
	Properties property.List
	Values     property.Values
}

// An Adjustable is a tool whose settings are declared, so that they can be kept as a preset. Its Options begin with a [kit.ToolTitle].
type Adjustable interface {
	Settings() Settings
	// Adjust is given checked values. It leaves alone the settings that have none. With an error it changes nothing.
	Adjust(property.Values) error
}

// SettingsOf returns the fields of a struct as a tool's settings.
func SettingsOf[T any](tool string, s property.Schema[T], t *T) Settings {
	return Settings{tool, s.Properties(), s.Values(t)}
}

// With returns the settings with the properties, but for some, of the object that the tool makes its next one from.
func (s Settings) With(next *scene.Object, but ...string) Settings {
	s.Properties = slices.Clip(s.Properties)
	for _, p := range next.Kind.Properties {
		if !slices.Contains(but, p.Key) {
			s.Properties, s.Values = append(s.Properties, p), s.Values.With(p.Key, next.Get(p.Key))
		}
	}
	return s
}

// AdjustObject gives an object those of some values that its kind declares.
func AdjustObject(next *scene.Object, values property.Values) {
	for key, v := range values.All() {
		if next.Kind.Declares(key) {
			next.Values = next.Values.With(key, v)
		}
	}
}

// ToolOptions fills the Tool panel.
func (s *Stage) ToolOptions() {
	if _, adjustable := s.tool.(Adjustable); adjustable && s.BesideTitle != nil {
		start := imgui.CursorPos()
		s.BesideTitle()
		imgui.SetCursorPos(start)
	}
	s.tool.Options()
}
