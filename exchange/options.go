package exchange

import (
	"context"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"karst/scene"
	"karst/vox/mesh"
	"karst/vox/minecraft/blocks"
	"karst/world"
)

// An Option is a choice that an export offers. It is a flag of the command and a control of the dialog.
// With no Choices, Names or Most it is a switch, which is 0 or 1.
type Option struct {
	Flag  string // without its dashes
	Row   string // of the dialog; switches that follow each other may share one
	Label string // of a switch; of any other number, what 0 means
	Help  string

	Choices []int  // the numbers that it may be
	Names   []Name // the words that it may be, whose place in the list is its value
	// Most makes it any number from Least to this, with so many Decimals.
	Least, Most float64
	Decimals    int

	Default float64
	Needs   *Option // if set, it has no effect while that is 0
	Length  bool    // its numbers are voxels
}

// A Name is one of an option's words.
type Name struct{ Word, Title, Help string }

// IsSwitch reports whether the option is only on or off.
func (o *Option) IsSwitch() bool { return o.Choices == nil && o.Names == nil && o.Most == 0 }

// Parse reads the value of an option that is no switch, as it is typed.
func (o *Option) Parse(text string) (float64, error) {
	if o.Names != nil {
		var all []string
		for i, n := range o.Names {
			if strings.EqualFold(n.Word, text) {
				return float64(i), nil
			}
			all = append(all, n.Word)
		}
		return 0, fmt.Errorf("--%s must be one of %s, not %.40q", o.Flag, strings.Join(all, ", "), text)
	}
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return 0, fmt.Errorf("--%s must be a number, not %.40q", o.Flag, text)
	case n == 0 && o.Choices != nil && !slices.Contains(o.Choices, 0):
		return o.Default, nil
	}
	return n, o.check(n)
}

// Text is the inverse of [Option.Parse].
func (o *Option) Text(value float64) string {
	if o.Names != nil {
		return o.Names[int(value)].Word
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

func (o *Option) check(n float64) error {
	whole := n == math.Trunc(n)
	switch {
	case o.Choices != nil && !(whole && slices.Contains(o.Choices, int(n))):
		return fmt.Errorf("--%s must be one of %v, not %g", o.Flag, o.Choices, n)
	case o.Most > 0 && !(n >= o.Least && n <= o.Most):
		return fmt.Errorf("--%s must be from %s to %s, not %g", o.Flag, o.Text(o.Least), o.Text(o.Most), n)
	case o.Most > 0 && o.Decimals == 0 && !whole:
		return fmt.Errorf("--%s must be a whole number, not %g", o.Flag, n)
	}
	return nil
}

// Values holds the options that have been set.
type Values map[*Option]float64

// Of returns an option's value, or else its default.
func (v Values) Of(o *Option) float64 {
	if n, set := v[o]; set {
		return n
	}
	return o.Default
}

func (v Values) on(o *Option) bool   { return v.Of(o) != 0 }
func (v Values) whole(o *Option) int { return int(v.Of(o)) }

// Options says what to export, and how. The zero value is all that shows, as [world.World.Whole] bounds it.
type Options struct {
	Region      world.Box
	Within      world.Shape     // if set, only voxels in this selection
	Layers      []world.LayerID // these, hidden or not; nil: those visible
	For         *Preset         // if set, it gives the values that are not, and its program's conventions
	Values      Values          // a format ignores those of others
	Blocks      *blocks.Table   // if set, it chooses blocks for materials, in a format that has them
	Still       bool            // only the frame that the document stands at, even in a format that has animation
	MemoryBytes int64           // the RAM to keep to; zero is the budget of the document's store
	// Baker makes what finds a document's light, with so many samples or zero for the usual. Only a bake calls it.
	Baker func(d *scene.Document, samples int) mesh.Baker
	// Preview, if set, draws the document at a size in pixels. Only a format that has a picture of itself calls it.
	Preview func(ctx context.Context, size image.Point) (image.Image, error)
	// Progress, if set, is told the share of the plan that is done. Calls come from any goroutine, one at a time.
	Progress func(done float64)
}

// cuts reports whether the options choose a place.
func (o Options) cuts() bool { return !o.Region.Empty() || o.Within != nil }

// Bakes reports whether the export will use the GPU.
func (o Options) Bakes() bool { return o.Chosen().on(bake) }

// Chosen returns the values, over those of the preset.
func (o Options) Chosen() Values {
	all := Values{}
	if o.For != nil {
		maps.Copy(all, o.For.Values)
	}
	maps.Copy(all, o.Values)
	return all
}

// ExportOptions returns the options of all formats, each once.
func ExportOptions() (all []*Option) {
	for _, f := range written() {
		for _, o := range f.Options {
			if !slices.Contains(all, o) {
				all = append(all, o)
			}
		}
	}
	return all
}

// Takers names what has the option, as in ".glb and .obj".
func (o *Option) Takers() string {
	var takers []string
	if files := Exports().where(func(f *Format) bool { return slices.Contains(f.Options, o) }); len(files) > 0 {
		takers = append(takers, files.Listed("and"))
	}
	for _, p := range Presets {
		if p.Format.IsFolder() && slices.Contains(p.Format.Options, o) {
			takers = append(takers, p.Title)
		}
	}
	return strings.Join(takers, ", and ")
}

// CheckValues refuses an option that is set though the format does not have it, and a number that the option cannot be.
func (f *Format) CheckValues(v Values) error {
	for _, o := range ExportOptions() {
		if v.Of(o) == o.Default {
			continue
		}
		if !slices.Contains(f.Options, o) {
			return fmt.Errorf("--%s is for %s files", o.Flag, o.Takers())
		}
		if err := o.check(v[o]); err != nil {
			return err
		}
	}
	return nil
}
