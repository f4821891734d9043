// Package property is the one schema of everything that a user can set: looks, generators,
// tools and objects. A property is declared once, and that feeds its row in a panel, --set,
// files, films and the manual.
package property

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Property declares one value.
type Property struct {
	Key, Title, Unit, Help string
	Type                   Type
	Default                Value

	Min, Max float64 // of a number, or of each part of a vector
	Usual    float64 // where a slider ends, if short of Max
	UsualMin float64 // where it begins, if above Min
	Share    bool    // it is from 0 to 1, and shown as a percentage
	Whole    bool    // only whole numbers
	Material bool    // the number is the id of one of the world's materials, or 0 for none
	Wraps    bool    // Max is Min again, as for a bearing, so it blends the short way round
	// Optional, if not 0, lets the number be 0 too, for none. It is what the number starts at when it is switched on.
	Optional float64

	Choices    []string // as files spell them
	ChoiceHelp []string // one for each choice, or none
	Extensions []string // of a file, without their dots
	Form       string   // what a text must look like, in words, if not just anything

	// Needs lists what it has no effect without, in its owner's terms. "!" before a name is its absence.
	Needs []string
}

// SliderMax returns the greatest value that a slider needs to reach.
func (p Property) SliderMax() float64 { return cmp.Or(p.Usual, p.Max) }

// Range says in words which values the property takes.
func (p Property) Range() string {
	span := strings.TrimSpace(formatNumber(p.Min) + " to " + formatNumber(p.Max) + " " + p.Unit)
	if p.Material {
		return "a material, or 0 for none"
	}
	if p.Optional != 0 {
		return span + ", or 0 for none"
	}
	switch p.Type {
	case SwitchType:
		return "true or false"
	case ChoiceType:
		return strings.Join(p.Choices, ", ")
	case ColourType:
		return "a colour"
	case VectorType:
		return "X,Y,Z, each from " + span
	case FileType:
		return "a ." + strings.Join(p.Extensions, " or .") + " file"
	case TextType:
		return cmp.Or(p.Form, "any text")
	case LinkType:
		return "a link to an object"
	}
	return span
}

// Check says why the property cannot have a value, if it cannot.
func (p Property) Check(v Value) error {
	if v.Type() != p.Type {
		return fmt.Errorf("%s must be %s, not %q", p.Key, p.Range(), v)
	}
	switch p.Type {
	case NumberType:
		return p.checkNumber(v.Number())
	case VectorType:
		parts := v.Vector()
		return cmp.Or(p.checkNumber(parts[0]), p.checkNumber(parts[1]), p.checkNumber(parts[2]))
	case ChoiceType:
		if v.Int() < 0 || v.Int() >= len(p.Choices) {
			return fmt.Errorf("%s must be one of %s", p.Key, p.Range())
		}
	}
	return nil
}

func (p Property) checkNumber(n float64) error {
	switch {
	case p.Optional != 0 && n != 0 && !(n >= p.Min && n <= p.Max):
		return fmt.Errorf("%s must be from %s, not %s", p.Key, p.Range(), quoteNumber(n))
	case p.Optional != 0 && n == 0:
	case !(n >= p.Min && n <= p.Max):
		return fmt.Errorf("%s must be from %s to %s, not %s", p.Key, formatNumber(p.Min), formatNumber(p.Max), quoteNumber(n))
	case p.Whole && n != math.Trunc(n):
		return fmt.Errorf("%s must be a whole number, not %g", p.Key, n)
	}
	return nil
}

func (p Property) isNone(v Value) bool { return p.Optional != 0 && v == Number(0) }

// Clamp returns the nearest value that the property can have, or its default if none is near.
func (p Property) Clamp(v Value) Value {
	if v.Type() == p.Type && !p.isNone(v) && (p.Type == NumberType || p.Type == VectorType) {
		for i := range v.parts() {
			v.numbers[i] = min(max(v.numbers[i], p.Min), p.Max)
			if p.Whole {
				v.numbers[i] = math.Round(v.numbers[i])
			}
		}
	}
	if p.Check(v) != nil {
		return p.Default
	}
	return v
}

// Format returns a value as [Property.Parse] takes it.
func (p Property) Format(v Value) string {
	if v.Type() == ChoiceType && p.Check(v) == nil {
		return p.Choices[v.Int()]
	}
	return v.String()
}

// Parse reads a value as people type it, and checks it.
func (p Property) Parse(text string) (Value, error) {
	v, ok := p.parse(strings.TrimSpace(text))
	if !ok {
		wanted := map[Type]string{
			NumberType: "a number", ChoiceType: "one of " + p.Range(), ColourType: `a colour such as "#ffa040"`, VectorType: "three numbers, as X,Y,Z",
		}[p.Type]
		return p.Default, fmt.Errorf("%s must be %s, not %q", p.Key, cmp.Or(wanted, p.Range()), strings.TrimSpace(text))
	}
	return v, p.Check(v)
}

func (p Property) parse(text string) (Value, bool) {
	switch p.Type {
	case SwitchType:
		i := slices.Index([]string{"false", "true", "off", "on", "no", "yes", "0", "1"}, strings.ToLower(text))
		return Switch(i%2 == 1), i >= 0
	case ChoiceType:
		i := slices.IndexFunc(p.Choices, func(choice string) bool { return strings.EqualFold(choice, text) })
		return Choice(i), i >= 0
	case ColourType:
		c, ok := ParseColour(text)
		return RGB(c), ok
	case VectorType:
		v, ok := parseVector(text)
		return Vector(v), ok
	case FileType:
		return FileValue(File{Path: text}), true
	case TextType:
		return Text(text), true
	case LinkType:
		return ParseLink(text)
	}
	n, err := strconv.ParseFloat(text, 64)
	return Number(n), err == nil
}

// Fades reports whether there are values between two, as there are of numbers, vectors and colours.
func (p Property) Fades(a, b Value) bool {
	return a.Type() == b.Type() && !p.isNone(a) && !p.isNone(b) && slices.Contains([]Type{NumberType, VectorType, ColourType}, a.Type())
}

// Blend returns the value a share t of the way from a to b. One that does not fade changes half way.
func (p Property) Blend(a, b Value, t float64) Value {
	if !p.Fades(a, b) {
		if t < 0.5 {
			return a
		}
		return b
	}
	for i := range a.parts() {
		from, to := a.numbers[i], b.numbers[i]
		n := from + (to-from)*t
		if turn := p.Max - p.Min; p.Wraps && from != to {
			n = p.Min + math.Mod(from-p.Min+t*math.Remainder(to-from, turn)+turn, turn)
		}
		if p.Whole || a.Type() == ColourType {
			n = math.Round(n)
		}
		a.numbers[i] = n
	}
	return a
}

// A List is the properties of one thing, in the order of its panel.
type List []Property

// Find returns the property with a key. The error suggests the key that was most likely meant.
func (l List) Find(key string) (Property, error) {
	key = strings.TrimSpace(key)
	if i := slices.IndexFunc(l, func(p Property) bool { return p.Key == key }); i >= 0 {
		return l[i], nil
	}
	return Property{}, unknown(key, l)
}

// Defaults returns the default of each.
func (l List) Defaults() (all Values) {
	for _, p := range l {
		all = all.With(p.Key, p.Default)
	}
	return all
}

// quoteNumber writes a number that was refused as it was probably typed, with no exponent unless it is absurd.
func quoteNumber(n float64) string { return fmt.Sprintf("%.15g", n) }
