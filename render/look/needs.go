package look

import (
	"slices"
	"strings"

	"karst/scene/property"
)

// needs says what a setting has no effect without, so that the panel can dim it. A row is for a key or,
// as "group.*", for the rest of a group. Every condition must hold, and so must those of the key it names.
// "key" is a switch that is on, a number that is not 0 or a file that is named, and "!key" is the opposite;
// "key=a,b" is one of those values; "|" joins conditions of which one is enough.
var needs = map[string][]string{
	"exposure.*":         {"exposure.metered", "!exposure.lock"},
	"exposure.metered":   {},
	"exposure.ev":        {},
	"exposure.lock":      {"exposure.metered"},
	"exposure.locked_at": {"exposure.lock"},
	"grade.lut_strength": {"grade.lut"},
	"grade.bloom_spread": {"grade.bloom"},
	"focus.*":            {"focus.aperture"},
	"focus.aperture":     {},
	"focus.distance":     {"focus.aperture", "!focus.on_target"},
	"headlamp.kelvin":    {"headlamp.strength"},
	"headlamp.cone":      {"headlamp.strength"},

	"sun.kelvin":          {"sun.strength"},
	"sun.tint":            {"sun.strength"},
	"sun.size":            {"sun.strength"},
	"sun.manual":          {"sun.strength|sky.strength", "!sky.kind=panorama"},
	"sun.azimuth":         {"sun.manual"},
	"sun.elevation":       {"sun.manual"},
	"sky.kind":            {"sun.strength|sky.strength"},
	"sky.hour":            {"sun.strength|sky.strength"},
	"sky.day":             {"sun.strength|sky.strength"},
	"sky.local":           {"sky.kind=atmosphere"},
	"sky.heading":         {"sun.strength|sky.strength", "!sun.manual"},
	"sky.latitude":        {"sky.kind=atmosphere,gradient", "!sun.manual"},
	"sky.haze":            {"sky.kind=atmosphere,gradient"},
	"sky.zenith":          {"sky.strength", "sky.kind=gradient"},
	"sky.horizon":         {"sky.strength", "sky.kind=gradient"},
	"sky.ground":          {"sky.strength", "sky.kind=atmosphere,gradient"},
	"sky.panorama":        {"sky.strength", "sky.kind=panorama"},
	"night.*":             {"sky.kind=atmosphere"},
	"night.phase":         {"night.moon"},
	"night.moon_size":     {"night.moon"},
	"sky.aerial":          {"sky.strength"},
	"fog.height":          {"fog.density"},
	"fog.falloff":         {"fog.density"},
	"fog.ground_top":      {"fog.ground"},
	"fog.ground_falloff":  {"fog.ground"},
	"fog.colour":          {"fog.density|fog.ground"},
	"weather.rain":        {"sun.strength|sky.strength"},
	"weather.temperature": {"weather.rain"},
	"weather.lapse":       {"weather.rain"},
	"weather.wind_from":   {"weather.wind"},
	"wind.*":              {"weather.wind"},
	"wind.reach":          {"wind.sway"},
	"clouds.cover":        {"sun.strength|sky.strength"},
	"clouds.*":            {"clouds.cover"},

	"ground.on":        {},
	"ground.*":         {"ground.on"},
	"ground.roughness": {"ground.reflection"},
	"ground.height":    {"ground.on", "!ground.under_model"},
	"ground.blend":     {"ground.on", "backdrop.kind=colour,gradient"},
	"backdrop.colour":  {"backdrop.kind=colour,gradient"},
	"backdrop.bottom":  {"backdrop.kind=gradient"},

	"surface.bevel_all":  {"surface.bevel"},
	"texture.colour_map": {"texture.strength|texture.bump"},
	"texture.height_map": {"texture.strength|texture.bump"},
	"texture.normal_map": {"texture.strength|texture.bump"},
	"texture.green_down": {"texture.normal_map"},
	"stylised.on":        {},
	"stylised.*":         {"stylised.on"},
}

// withNeeds gives each setting its row of the table.
func withNeeds(all property.Schema[Look]) property.Schema[Look] {
	for i, s := range all {
		group, _, _ := strings.Cut(s.Key, ".")
		own, listed := needs[s.Key]
		if !listed {
			own = needs[group+".*"]
		}
		all[i].Needs = own
	}
	return all
}

// Unmet says in words what a setting lacks in l to have any effect, as in "Headlamp above 0". It is "" if nothing.
func (l *Look) Unmet(s property.Property) string {
	for _, condition := range s.Needs {
		var lacks []string
		for option := range strings.SplitSeq(condition, "|") {
			lacks = append(lacks, unmet(option, l))
		}
		if !slices.Contains(lacks, "") {
			return strings.Join(slices.Compact(lacks), " or ")
		}
	}
	return ""
}

func unmet(condition string, l *Look) string {
	key, values, isList := strings.Cut(condition, "=")
	key, negated := strings.CutPrefix(key, "!")
	s, err := Settings.Find(key)
	if err != nil {
		panic(err) // a mistake in the table above
	}
	on, words := s.Get(l).On(), [2]string{" on", " off"}
	switch {
	case isList:
		list := strings.ReplaceAll(values, ",", " or ")
		on, words = slices.Contains(strings.Split(values, ","), s.Text(l)), [2]string{" at " + list, " other than " + list}
	case s.Type == property.FileType:
		on, words = s.Text(l) != "", [2]string{" chosen", " empty"}
	case s.Type == property.NumberType:
		words = [2]string{" above 0", " at 0"}
	}
	switch {
	case on && negated:
		return s.Title + words[1]
	case !on && !negated:
		return s.Title + words[0]
	case on:
		return l.Unmet(s.Property)
	}
	return ""
}
