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

// budget skips what this version does not know, as a look does.
func (l *loader) budget(r *reader) (b budget.Budget) {
	skip := func(name string, err error) {
		if err != nil {
			l.skip("budget " + name)
		}
	}
	var err error
	preset := r.text()
	b.Preset, err = budget.ParsePreset(preset)
	skip(preset, err)
	for n := 0; len(r.body) > 0; n++ {
		key := r.text()
		b, err = b.With(key, r.double())
		if skip(key, err); n == maxLimits {
			r.fail()
		}
	}
	return b
}

// maxLimits is many times the lines that there are.
const maxLimits = 1024
