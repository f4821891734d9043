package look

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Setting is one value of a [Look].
type Setting struct {
	Key, Title, Unit, Help string
	Min, Max               float64  // of a number
	Usual                  float64  // where a slider ends, if short of Max
	Whole                  bool     // only whole numbers
	Choices                []string // of a choice, as files spell them
	Extensions             []string // of a file, without their dots

	// Exactly one of these is set.
	number func(*Look) *float64
	toggle func(*Look) *bool
	choice func(*Look) *int
	colour func(*Look) *Colour
	file   func(*Look) *string
	list   *list
}

// A list is a setting of several items, which a tool of its own edits.
type list struct {
	form   string // of one item, in words
	format func(*Look) string
	parse  func(*Look, string) error
}

// A Colour is in sRGB.
type Colour [3]uint8

// String returns the colour as #rrggbb.
func (c Colour) String() string { return "#" + hex.EncodeToString(c[:]) }

// Kind is the sort of value that a [Setting] has.
type Kind int

// The kinds. [Setting.Get] and [Setting.Set] serve the first three, and [Setting.Text] and [Look.Set] all.
const (
	NumberKind Kind = iota
	SwitchKind      // 0 or 1
	ChoiceKind      // an index into Choices
	ColourKind      // #rrggbb
	FileKind        // a path, or nothing
	ListKind        // items between semicolons
)

// Settings lists every setting, in the order of the panel and of files. It must not be changed.
var Settings = slices.Concat(exposureSettings, gradeSettings, lightSettings, outdoorSettings, surfaceSettings, qualitySettings)

// Kind returns the sort of the setting's value.
func (s Setting) Kind() Kind {
	return Kind(slices.Index([]bool{s.number != nil, s.toggle != nil, s.choice != nil, s.colour != nil, s.file != nil, s.list != nil}, true))
}

// SliderMax returns the greatest value that a slider needs to reach.
func (s Setting) SliderMax() float64 { return cmp.Or(s.Usual, s.Max) }

// Range says in words which values the setting takes.
func (s Setting) Range() string {
	switch s.Kind() {
	case SwitchKind:
		return "true or false"
	case ChoiceKind:
		return strings.Join(s.Choices, ", ")
	case ColourKind:
		return "a colour"
	case ListKind:
		return "items between semicolons: " + s.list.form
	case FileKind:
		return "a ." + strings.Join(s.Extensions, " or .") + " file"
	}
	return strings.TrimSpace(strconv.FormatFloat(s.Min, 'f', -1, 64) + " to " + strconv.FormatFloat(s.Max, 'f', -1, 64) + " " + s.Unit)
}

// Get returns the value in l of a number, a switch or a choice, and 0 for a setting of another kind.
func (s Setting) Get(l Look) float64 {
	switch {
	case s.number != nil:
		return *s.number(&l)
	case s.choice != nil:
		return float64(*s.choice(&l))
	case s.toggle != nil && *s.toggle(&l):
		return 1
	}
	return 0
}

// Set gives a number, a switch or a choice a value in l, unless it is out of range.
func (s Setting) Set(l *Look, value float64) error {
	most := max(s.Max, float64(len(s.Choices)-1))
	switch {
	case s.Kind() > ChoiceKind:
		return fmt.Errorf("%s is not a number", s.Key)
	case s.toggle != nil:
		*s.toggle(l) = value != 0
	case !(value >= s.Min && value <= most):
		return fmt.Errorf("%s must be from %g to %g, not %g", s.Key, s.Min, most, value)
	case (s.Whole || s.choice != nil) && value != math.Trunc(value):
		return fmt.Errorf("%s must be a whole number, not %g", s.Key, value)
	case s.choice != nil:
		*s.choice(l) = int(value)
	default:
		*s.number(l) = value
	}
	return nil
}

// Colour returns the value in l of a colour, and black for a setting of another kind.
func (s Setting) Colour(l Look) Colour {
	if s.colour == nil {
		return Colour{}
	}
	return *s.colour(&l)
}

// Text returns the setting's value in l as [Look.Set] takes it.
func (s Setting) Text(l Look) string {
	switch s.Kind() {
	case SwitchKind:
		return strconv.FormatBool(*s.toggle(&l))
	case ChoiceKind:
		return s.Choices[*s.choice(&l)]
	case ColourKind:
		return s.colour(&l).String()
	case ListKind:
		return s.list.format(&l)
	case FileKind:
		return *s.file(&l)
	}
	return strconv.FormatFloat(s.Get(l), 'f', -1, 64)
}

// Set changes the setting with the given key, from text.
func (l *Look) Set(key, text string) error {
	s, err := find(key)
	if err != nil {
		return err
	}
	text = strings.TrimSpace(text)
	switch s.Kind() {
	case SwitchKind:
		if i := slices.Index([]string{"false", "true", "off", "on", "no", "yes", "0", "1"}, strings.ToLower(text)); i >= 0 {
			return s.Set(l, float64(i%2))
		}
		return fmt.Errorf("%s must be true or false, not %q", s.Key, text)
	case ChoiceKind:
		if i := slices.Index(s.Choices, strings.ToLower(text)); i >= 0 {
			return s.Set(l, float64(i))
		}
		return fmt.Errorf("%s must be one of %s, not %q", s.Key, strings.Join(s.Choices, ", "), text)
	case ColourKind:
		rgb, ok := parseColour(text)
		if !ok {
			return fmt.Errorf("%s must be a colour such as \"#ffa040\", not %q", s.Key, text)
		}
		*s.colour(l) = rgb
		return nil
	case ListKind:
		if err := s.list.parse(l, text); err != nil {
			return fmt.Errorf("%s: %w", s.Key, err)
		}
		return nil
	case FileKind:
		*s.file(l) = text
		return nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return fmt.Errorf("%s must be a number, not %q", s.Key, text)
	}
	return s.Set(l, value)
}

func parseColour(text string) (c Colour, ok bool) {
	rgb, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	copy(c[:], rgb)
	return c, err == nil && len(rgb) == len(c)
}

// byKey is the index of each key in Settings.
var byKey = func() map[string]int {
	all := map[string]int{}
	for i, s := range Settings {
		all[s.Key] = i
	}
	return all
}()

func find(key string) (Setting, error) {
	key = strings.TrimSpace(key)
	if i, ok := byKey[key]; ok {
		return Settings[i], nil
	}
	return Setting{}, fmt.Errorf("there is no setting %.60q; did you mean %s?", key, nearestKey(key))
}
