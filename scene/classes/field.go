package classes

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"karst/internal/words"
	"karst/scene/property"
)

// A Field is a property of a class. Its type is never a choice, since an object must mean the same without its class.
type Field struct {
	property.Property
	Options []Option // if there are any, its value is that of one of them
	Flags   []Option // if there are any, its value is the sum of those that are on
	Many    bool     // a link may lead to several objects
	To      []string // the classes, roles or kinds that a link may lead to; none is any

	bare bool // its file gives only a default, so a base's field of its key gives the rest
}

// An Option is one of a field's choices or flags.
type Option struct {
	Value property.Value
	Title string
}

// mostWhole is the greatest whole number that a value holds exactly.
const mostWhole = 1 << 53

// NewField returns one of the type of its default, with no limits.
func NewField(key string, usual property.Value) *Field {
	return &Field{Property: property.Property{Key: key, Title: key, Type: usual.Type(), Default: usual, Min: -math.MaxFloat64, Max: math.MaxFloat64}}
}

// Option returns the index of a value among the field's options, or -1.
func (f *Field) Option(v property.Value) int {
	return slices.IndexFunc(f.Options, func(o Option) bool { return o.Value == v })
}

func titles(options []Option) string {
	all := make([]string, len(options))
	for i, o := range options {
		if all[i] = o.Title; o.Title != o.Value.String() {
			all[i] = fmt.Sprintf("%s (%v)", o.Title, o.Value)
		}
	}
	return words.FirstFew(all)
}

// Range says in words which values the field takes.
func (f *Field) Range() string {
	switch {
	case f.Options != nil:
		return "one of " + titles(f.Options)
	case f.Flags != nil:
		return "any of " + titles(f.Flags)
	case f.Type == property.LinkType:
		what := map[bool]string{false: "a link", true: "links"}[f.Many]
		if f.To != nil {
			what += " to " + strings.Join(f.To, " or ")
		}
		return what
	case f.Type == property.VectorType:
		return "X,Y,Z" + f.limits()
	case f.Type == property.NumberType:
		return map[bool]string{false: "a number", true: "a whole number"}[f.Whole] + f.limits()
	}
	return f.Property.Range()
}

func (f *Field) limits() (text string) {
	if f.Min > -math.MaxFloat64 {
		text += " from " + property.Number(f.Min).String()
	}
	if f.Max < math.MaxFloat64 {
		text += " up to " + property.Number(f.Max).String()
	}
	return text
}

func (f *Field) refusal(text string) error {
	return fmt.Errorf("%s must be %s, not %.60q", f.Key, f.Range(), text)
}

// Check says why the field cannot have a value, if it cannot. It does not look at where a link leads.
func (f *Field) Check(v property.Value) error {
	if f.Property.Check(v) != nil || f.Options != nil && f.Option(v) < 0 {
		return f.refusal(v.String())
	}
	if n := len(property.Targets[uint64](v)); n > 1 && !f.Many {
		return fmt.Errorf("%s leads to one object, not %d", f.Key, n)
	}
	return nil
}

// Parse reads a value as people type it. An option or a flag goes by its title or its value, and flags are parted by commas.
func (f *Field) Parse(text string) (property.Value, error) {
	text = strings.TrimSpace(text)
	if o, found := optionCalled(f.Options, text); found {
		return o.Value, nil
	}
	if _, err := strconv.ParseFloat(text, 64); err != nil && f.Flags != nil {
		sum := 0
		for name := range strings.SplitSeq(text, ",") {
			o, found := optionCalled(f.Flags, strings.TrimSpace(name))
			if !found && text != "" {
				return f.Default, f.refusal(name)
			}
			sum |= o.Value.Int()
		}
		return property.Number(float64(sum)), nil
	}
	v, err := f.Property.Parse(text)
	if err != nil {
		return f.Default, f.refusal(text)
	}
	return v, f.Check(v)
}

func optionCalled(options []Option, text string) (Option, bool) {
	i := slices.IndexFunc(options, func(o Option) bool { return o.Value.String() == text })
	if i < 0 {
		i = slices.IndexFunc(options, func(o Option) bool { return strings.EqualFold(o.Title, text) })
	}
	if i < 0 {
		return Option{}, false
	}
	return options[i], true
}

// withFlagsOf returns a field of flags with those of a base's that it lacks, and their defaults.
func (f *Field) withFlagsOf(base *Field) *Field {
	merged := *f
	merged.Flags = slices.Clone(f.Flags)
	for _, flag := range base.Flags {
		if !slices.ContainsFunc(f.Flags, func(own Option) bool { return own.Value == flag.Value }) && len(merged.Flags) < MaxFlags {
			merged.Flags = append(merged.Flags, flag)
			merged.Default = property.Number(float64(merged.Default.Int() | base.Default.Int()&flag.Value.Int()))
		}
	}
	slices.SortStableFunc(merged.Flags, func(a, b Option) int { return a.Value.Int() - b.Value.Int() })
	return &merged
}

// withDefaultOf returns a base's field with the default of a bare one, or else that one, if the two do not agree.
func (f *Field) withDefaultOf(bare *Field) *Field {
	v, err := f.Parse(bare.Default.String())
	if err != nil {
		return bare
	}
	refined := *f
	refined.Default = v
	return &refined
}

func flagsField(key string, flags []Option, on int) *Field {
	f := NewField(key, property.Number(float64(on)))
	f.Flags, f.Whole, f.Min, f.Max = flags, true, 0, mostWhole
	return f
}

func linkField(key string, many bool) *Field {
	f := NewField(key, property.Link[uint64]())
	f.Many = many
	return f
}
