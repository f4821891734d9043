package look

import (
	"slices"
	"strings"

	"karst/scene/property"
)

// A Section is the settings that share a heading, in the panel and in the manual.
type Section struct {
	Title    string
	Settings property.Schema[Look]
}

// headings puts groups of keys together. Any other group is a section of its own.
var headings = map[string]string{"headlamp": "Light", "sun": "Sky", "wind": "Weather"}

// Sections returns all of [Settings] under their headings.
func Sections() (all []Section) {
	for _, s := range Settings {
		group, _, _ := strings.Cut(s.Key, ".")
		title, shared := headings[group]
		if !shared {
			title = strings.ToUpper(group[:1]) + group[1:]
		}
		i := slices.IndexFunc(all, func(other Section) bool { return other.Title == title })
		if i < 0 {
			i, all = len(all), append(all, Section{Title: title})
		}
		all[i].Settings = append(all[i].Settings, s)
	}
	return all
}
