package record

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"karst/projects/internal/table"
	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
)

// namedLooksRef is that reference's place in a record of settings.
const namedLooksRef = 1

const exportPathKey, exportChoicesKey = "export.path", "export.choices"

func (l *Ledger) settings(s *scene.Settings, previous *step) *record {
	var w writer
	w.ref(l.look(s.Look))
	if old := previous.document.Settings; old != nil && l.supplied == nil && maps.Equal(old.Looks, s.Looks) {
		w.ref(previous.part(settingsRef).refs[namedLooksRef])
	} else {
		w.ref(l.namedLooks(s.Looks))
	}
	w.ref(l.budget(s.Budget))
	body := s.Playtest.Body
	for _, n := range []int{body.Height, body.Width, body.Step, s.Playtest.Extent} {
		w.signed(int64(n))
	}
	w.ref(l.palette(s.Palette))
	w.ref(l.foreign(s.Foreign))
	if s.Classes != nil {
		w.ref(l.classes(s.Classes))
	}
	l.tracks(&w, scene.LookName, s.LookTracks, scene.LookProperty)
	l.conflicts(&w, s)
	w.doubles(s.Animation.Rate)
	w.signed(int64(s.Animation.Length))
	for _, f := range bodyAbilities {
		if body != (scene.Body{}) { // all of them, so that a new default does not change it
			l.value(&w, f.Property, f.Get(&body))
		}
	}
	if s.Export != (scene.Export{}) {
		l.value(&w, property.Property{Key: exportPathKey, Type: property.TextType}, property.Text(l.link(&w, s.Export.Path)))
		l.value(&w, property.Property{Key: exportChoicesKey, Type: property.TextType}, property.Text(s.Export.Choices))
	}
	return l.put(kindSettings, &w)
}

func (l *loader) settings(r *reader) *scene.Settings {
	s := new(scene.Settings)
	if own := decode(l, r, r.ref(), kindLook, l.look); own != nil {
		s.Look = own.built()
	}
	s.Looks = decode(l, r, r.ref(), kindNamedLooks, l.namedLooks)
	s.Budget = decode(l, r, r.ref(), kindBudget, l.budget)
	s.Playtest = decodePlaytest(r)
	s.Palette = decode(l, r, r.ref(), kindPalette, decodePalette)
	s.Foreign = decode(l, r, r.ref(), kindForeign, l.foreign)
	if len(r.refs) > 0 && !slices.Contains([]table.Kind{kindTrack, kindConflict, kindHandover}, l.rows[r.refs[0]].Kind) {
		s.Classes = decode(l, r, r.ref(), kindClasses, l.classes)
	}
	s.LookTracks = l.tracks(r, scene.LookProperty)
	l.conflicts(r, s)
	if s.Animation = (scene.Animation{Rate: r.double(), Length: int(r.signed())}); s.Animation.Check() != nil {
		s.Animation = scene.Animation{}
		l.Mended++
	}
	for len(r.body) > 0 {
		switch stored := l.value(r); stored.key {
		case exportPathKey:
			s.Export.Path = l.source(stored.value.String())
		case exportChoicesKey:
			s.Export.Choices = stored.value.String()
		default:
			l.ability(r, stored, &s.Playtest.Body)
		}
	}
	return s
}

// decodePlaytest reads the body's size, and the survey's. A body that cannot be used is the default one.
func decodePlaytest(r *reader) (p scene.Playtest) {
	b := scene.DefaultBody
	b.Height, b.Width, b.Step, p.Extent = int(r.signed()), int(r.signed()), int(r.signed()), int(r.signed())
	if b.Check() == nil {
		p.Body = b
	}
	return p
}

// bodyAbilities is the body's settings other than its size.
var bodyAbilities = scene.BodySchema[3:]

func (l *loader) ability(r *reader, stored storedValue, b *scene.Body) {
	f, err := bodyAbilities.Find(stored.key)
	if *b = cmp.Or(*b, scene.DefaultBody); err != nil {
		l.unknown(r, stored.key)
	} else if f.Set(b, stored.value) != nil && !r.failed {
		l.skip(stored.key)
	}
}

func (l *Ledger) namedLooks(looks map[string]look.Look) *record {
	var w writer
	for _, name := range slices.Sorted(maps.Keys(looks)) {
		w.text(name)
		w.ref(l.look(looks[name]))
	}
	return l.put(kindNamedLooks, &w)
}

func (l *loader) namedLooks(r *reader) (looks map[string]look.Look) {
	for len(r.body) > 0 {
		if looks == nil {
			looks = map[string]look.Look{}
		}
		name := r.text()
		looks[name] = decode(l, r, r.ref(), kindLook, l.look).built()
	}
	return looks
}

// look stores every setting, so that a new default changes no project. Those whose keys begin
// alike are a section, and a step stores again only the sections that it changes.
func (l *Ledger) look(of look.Look) *record {
	group := func(i int) string {
		name, _, _ := strings.Cut(look.Settings[i].Key, ".")
		return name
	}
	var w, section writer
	for i := range look.Settings {
		l.value(&section, look.Settings[i].Property, look.Settings[i].Get(&of))
		if i+1 == len(look.Settings) || group(i+1) != group(i) {
			w.ref(l.put(kindSection, &section))
			section = writer{body: section.body[:0]}
		}
	}
	return l.put(kindLook, &w)
}

// A setting is a value that its field takes.
type setting struct {
	field *property.Field[look.Look]
	value property.Value
}

// A storedLook is its sections, which take far less memory than a look does.
type storedLook [][]setting

func (s storedLook) built() look.Look {
	l := look.Default()
	for _, section := range s {
		for _, setting := range section {
			_ = setting.field.Set(&l, setting.value) // it was tried when it was read
		}
	}
	return l
}

// maxSettings is many times those that a look has. It bounds a look's sections, and the settings in them.
const maxSettings = 1 << 12

func (l *loader) look(r *reader) storedLook {
	sections, settings := make(storedLook, 0, len(r.refs)), 0
	for len(r.refs) > 0 {
		section := decode(l, r, r.ref(), kindSection, l.section)
		if sections, settings = append(sections, section), settings+max(len(section), 1); settings > maxSettings {
			r.fail()
		}
	}
	return sections
}

func (l *loader) section(r *reader) (settings []setting) {
	trial := look.Default()
	for len(r.body) > 0 {
		stored := l.value(r)
		if i := slices.IndexFunc(look.Settings, func(f property.Field[look.Look]) bool { return f.Key == stored.key }); i >= 0 {
			field := &look.Settings[i]
			if v, ok := stored.as(field.Property); ok {
				if field.Set(&trial, v) == nil {
					settings = append(settings, setting{field, v})
				} else if !r.failed {
					l.skip(stored.key)
				}
				continue
			}
		}
		l.unknown(r, stored.key)
	}
	return settings
}
