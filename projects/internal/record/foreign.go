package record

import (
	"math"

	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

func (l *Ledger) foreign(values property.Values) *record {
	var w writer
	for key, v := range values.All() {
		l.value(&w, property.Property{Key: key, Type: v.Type()}, v)
	}
	return l.put(kindForeign, &w)
}

func (l *loader) foreign(r *reader) property.Values {
	values := map[string]property.Value{}
	for n := 0; len(r.body) > 0; n++ {
		if stored := l.value(r); n == scene.MaxForeign {
			r.fail()
		} else if scene.CheckForeignValue(stored.value) == nil {
			values[stored.key] = stored.value
		} else {
			l.Mended++
		}
	}
	return property.ValuesOf(values)
}

func (l *Ledger) palette(p scene.Palette) *record {
	var w writer
	w.count(len(p.Order))
	for _, id := range p.Order {
		w.number(uint64(id))
	}
	for _, note := range p.Notes {
		w.text(note)
	}
	return l.put(kindPalette, &w)
}

func decodePalette(r *reader) (p scene.Palette) {
	for range r.number(maxMaterials) {
		if p.Order = append(p.Order, world.MaterialID(r.number(math.MaxUint16))); r.failed {
			break
		}
	}
	for len(r.body) > 0 {
		if p.Notes = append(p.Notes, r.text()); len(p.Notes) > maxMaterials {
			r.fail()
		}
	}
	return p
}
