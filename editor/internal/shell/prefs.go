package shell

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"karst/editor/internal/words"
	"karst/internal/atomicfile"
	"karst/internal/textfile"
)

// PreferencesFile is in [Dirs.Config].
const PreferencesFile = "preferences.toml"

// Preferences are the user's own, whatever the project. Each feature keeps its own values in them, by [Keep].
type Preferences struct {
	dir     string
	fields  []reflect.StructField
	places  []reflect.Value // a pointer for each field
	clamps  []func()
	written string // the file's text, as last saved
	// unreadable says that the file is left for the user to mend.
	unreadable bool
}

// NewPreferences returns those of a folder. With none, nothing is read or saved.
func NewPreferences(dir string) *Preferences { return &Preferences{dir: dir} }

// Keep has a value, which holds its default, read from the file and saved to it under a key. The key may have
// TOML's options after a comma. clamp, which may be nil, brings what the file held into range.
func Keep[T any](p *Preferences, key string, place *T, clamp func()) {
	p.fields = append(p.fields, reflect.StructField{Name: fmt.Sprint("F", len(p.fields)), Type: reflect.TypeFor[T](), Tag: reflect.StructTag(`toml:"` + key + `"`)})
	p.places = append(p.places, reflect.ValueOf(place))
	if clamp != nil {
		p.clamps = append(p.clamps, clamp)
	}
}

// gathered returns a pointer to one struct with a copy of every value.
func (p *Preferences) gathered() reflect.Value {
	all := reflect.New(reflect.StructOf(p.fields))
	for i, place := range p.places {
		all.Elem().Field(i).Set(place.Elem())
	}
	return all
}

// Load reads the file, if there is one. With an error, whatever could be used is.
func (p *Preferences) Load() error {
	if p.dir == "" {
		return nil
	}
	path, all := filepath.Join(p.dir, PreferencesFile), p.gathered()
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		text = []byte(textfile.Decode(text))
		err = toml.Unmarshal(text, all.Interface())
	}
	if at := new(toml.DecodeError); errors.As(err, &at) {
		line, _ := at.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	if err != nil {
		p.unreadable = true
		return fmt.Errorf("%s cannot be read, so the defaults are in use and nothing is saved to it: %w", path, err)
	}
	for i, place := range p.places {
		place.Elem().Set(all.Elem().Field(i))
	}
	for _, clamp := range p.clamps {
		clamp()
	}
	if notes := p.departures(text); len(notes) > 0 {
		return fmt.Errorf("in %s, %s", path, words.Listed(notes))
	}
	return nil
}

// departures names what a file says that is not in use: a misspelt setting, or a value that was out of range.
func (p *Preferences) departures(file []byte) []string {
	var asked, used map[string]any
	text, err := toml.Marshal(p.gathered().Interface())
	if err != nil || toml.Unmarshal(file, &asked) != nil || toml.Unmarshal(text, &used) != nil {
		return nil
	}
	delete(asked, "keys") // ApplyKeys judges those
	return differences("", asked, used)
}

func differences(prefix string, asked, used map[string]any) (notes []string) {
	for _, key := range slices.Sorted(maps.Keys(asked)) {
		value, known := used[strings.ToLower(key)]
		switch table, isTable := asked[key].(map[string]any); {
		case !known:
			notes = append(notes, "there is no setting "+prefix+key)
		case isTable:
			inner, _ := value.(map[string]any)
			notes = append(notes, differences(prefix+key+".", table, inner)...)
		case !strings.EqualFold(fmt.Sprint(asked[key]), fmt.Sprint(value)):
			notes = append(notes, fmt.Sprintf("%s cannot be “%v”, so it is %v", prefix+key, asked[key], value))
		}
	}
	return notes
}

// Save writes the file, if anything has changed since it was last written.
func (p *Preferences) Save() error {
	if p.dir == "" || p.unreadable {
		return nil
	}
	text, err := toml.Marshal(p.gathered().Interface())
	if err != nil || string(text) == p.written {
		return err
	}
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(filepath.Join(p.dir, PreferencesFile), text); err != nil {
		return err
	}
	p.written = string(text)
	return nil
}
