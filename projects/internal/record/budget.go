package record

import "karst/render/budget"

// budget writes limits by key, so that adding a line needs no new format.
func (l *Ledger) budget(b budget.Budget) *record {
	var w writer
	w.text(b.Preset.String())
	for key, limit := range b.Own() {
		w.text(key)
		w.doubles(limit)
	}
	return l.put(kindBudget, &w)
}

func (l *loader) budget(r *reader) (b budget.Budget) {
	var err error
	preset := r.text()
	if b.Preset, err = budget.ParsePreset(preset); err != nil {
		l.unknown(r, "budget "+preset)
	}
	for n := 0; len(r.body) > 0; n++ {
		key, limit := r.text(), r.double()
		if _, err := b.With(key, 0); err != nil {
			l.unknown(r, "budget "+key)
		} else if b, err = b.With(key, limit); err != nil {
			l.skip("budget " + key)
		}
		if n == maxLimits {
			r.fail()
		}
	}
	return b
}

// maxLimits is many times the lines that there are.
const maxLimits = 1024
