// Package budget sets what a world costs against the limits of its project: time for each pass and
// stage of a moving frame, memory, lights, and the size of an export. It is plain data and needs no GPU.
//
// A new pass gets a line by its name alone. An entry in lines.go gives it a share, help and advice of its own.
package budget

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
)

// A Preset is the limits that suit a class of GPU.
type Preset uint8

// The presets. Projects store their names.
const (
	MidRange Preset = iota
	Integrated
	HighEnd
)

// Presets lists them from the weakest GPU to the strongest.
func Presets() []Preset { return []Preset{Integrated, MidRange, HighEnd} }

// String returns the name that projects and --budget know the preset by.
func (p Preset) String() string {
	return [...]string{MidRange: "mid-range", Integrated: "integrated", HighEnd: "high-end"}[p]
}

// ParsePreset is the inverse of [Preset.String].
func ParsePreset(name string) (Preset, error) {
	for _, p := range Presets() {
		if p.String() == name {
			return p, nil
		}
	}
	return MidRange, fmt.Errorf("there is no budget called %q; they are %v, %v and %v", name, Integrated, MidRange, HighEnd)
}

// MaxLimit is above any figure, in any unit.
const MaxLimit = 1e12

// A Budget is a preset, and the limits that a project has set in place of the preset's.
// The zero value is the mid-range preset. Its methods return changed copies.
type Budget struct {
	Preset Preset
	own    map[string]float64
}

// Equal reports whether two budgets have the same preset and the same limits of their own.
func (b Budget) Equal(o Budget) bool { return b.Preset == o.Preset && maps.Equal(b.own, o.own) }

// Limit returns the limit of a line, in its unit. Zero is no limit. A pass or a stage
// without one of its own has a share of the frame's.
func (b Budget) Limit(key string) float64 {
	if limit, own := b.own[key]; own {
		return limit
	}
	s, _ := specOf(key)
	if s.share > 0 {
		return s.share * b.Limit(s.group.frameKey())
	}
	return s.limits.of(b.Preset)
}

// With returns the budget with a limit of its own. Any name is taken for a pass, so
// that a limit outlives a version of the renderer that lacks its pass.
func (b Budget) With(key string, limit float64) (Budget, error) {
	if _, known := specOf(key); !known {
		var keys []string
		for _, s := range specs {
			if s.group != GPU || s.share == 0 {
				keys = append(keys, s.key)
			}
		}
		return b, fmt.Errorf("a budget has no line %q; the lines are gpu.PASS, %s", key, strings.Join(keys, ", "))
	}
	if !(limit >= 0 && limit <= MaxLimit) {
		return b, fmt.Errorf("the limit of %s must be from 0, which is none, to %g, not %g", key, MaxLimit, limit)
	}
	own := map[string]float64{}
	maps.Copy(own, b.own)
	own[key], b.own = limit, own
	return b, nil
}

// Without returns the budget with the preset's limit for a line.
func (b Budget) Without(key string) Budget {
	b.own = maps.Clone(b.own)
	delete(b.own, key)
	return b
}

// Own yields the limits that are set in place of the preset's, in the order of their keys.
func (b Budget) Own() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for _, key := range slices.Sorted(maps.Keys(b.own)) {
			if !yield(key, b.own[key]) {
				return
			}
		}
	}
}
