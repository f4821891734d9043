package look

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// TOML returns every setting as a file that [Parse] reads.
func (l Look) TOML() []byte {
	var text []byte
	section := ""
	for _, s := range Settings {
		group, name, _ := strings.Cut(s.Key, ".")
		if group != section {
			section = group
			text = fmt.Appendf(text, "\n[%s]\n", group)
		}
		value := s.Text(l)
		if s.Kind() >= ChoiceKind {
			value = strconv.Quote(value)
		}
		text = fmt.Appendf(text, "%s = %s\n", name, value)
	}
	return text[1:]
}

// literal is a TOML value as it was typed, so that files and --set share one parser.
type literal string

func (v *literal) UnmarshalText(text []byte) error {
	*v = literal(text)
	return nil
}

// Parse reads a look from TOML. Settings it leaves out have their defaults.
func Parse(text []byte) (Look, error) {
	l := Default()
	if bytes.HasPrefix(text, []byte{0xff, 0xfe}) || bytes.HasPrefix(text, []byte{0xfe, 0xff}) {
		return l, errors.New("it is saved as UTF-16; save it as UTF-8")
	}
	var groups map[string]map[string]literal
	if err := toml.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &groups); err != nil {
		var at *toml.DecodeError
		if errors.As(err, &at) {
			line, _ := at.Position()
			return l, fmt.Errorf("line %d: %w", line, err)
		}
		return l, err
	}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		for _, name := range slices.Sorted(maps.Keys(groups[group])) {
			if err := l.Set(group+"."+name, string(groups[group][name])); err != nil {
				return Default(), err
			}
		}
	}
	return l, nil
}
