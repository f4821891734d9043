package exchange

import (
	"fmt"
	"slices"

	"karst/world"
)

// An Option is a choice that an export offers. It is a flag of the command and a control of the dialog.
type Option struct {
	Flag  string // without its dashes
	Row   string // of the dialog; switches that follow each other may share one
	Label string // of a switch
	Help  string
	// Choices are the numbers that it may be. With none it is a switch, which is 0 or 1.
	Choices []int
	Default int  // which 0 stands for
	Length  bool // its numbers are voxels
}

// Values holds the options that have been set.
type Values map[*Option]int

// Of returns an option's value, or else its default.
func (v Values) Of(o *Option) int {
	if v[o] == 0 {
		return o.Default
	}
	return v[o]
}

func (v Values) on(o *Option) bool { return v.Of(o) != 0 }

// Options says what to export, and how. The zero value is all that shows, as [world.World.Whole] bounds it.
type Options struct {
	Region      world.Box
	Within      world.Shape     // if set, only voxels in this selection
	Layers      []world.LayerID // these, hidden or not; nil: those visible
	Values      Values          // a format ignores those of others
	Still       bool            // only the frame that the document stands at, even in a format that has animation
	MemoryBytes int64           // the RAM to keep to; zero is the budget of the document's store
	// Progress, if set, is told the share of the plan that is done. Calls come from any goroutine, one at a time.
	Progress func(done float64)
}

// cuts reports whether the options choose a place.
func (o Options) cuts() bool { return !o.Region.Empty() || o.Within != nil }

// ExportOptions returns the options of all formats, each once.
func ExportOptions() (all []*Option) {
	for _, f := range formats {
		for _, o := range f.Options {
			if !slices.Contains(all, o) {
				all = append(all, o)
			}
		}
	}
	return all
}

// Formats returns those that have the option.
func (o *Option) Formats() Formats {
	return formats.where(func(f *Format) bool { return slices.Contains(f.Options, o) })
}

// CheckValues refuses an option that is set though the format does not have it, and a number that is not among the choices.
func (f *Format) CheckValues(v Values) error {
	for _, o := range ExportOptions() {
		switch {
		case v[o] == 0:
		case !slices.Contains(f.Options, o):
			return fmt.Errorf("--%s is for %s files", o.Flag, o.Formats().Listed("and"))
		case o.Choices != nil && !slices.Contains(o.Choices, v[o]):
			return fmt.Errorf("--%s must be one of %v, not %d", o.Flag, o.Choices, v[o])
		}
	}
	return nil
}
