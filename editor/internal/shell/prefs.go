package shell

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/pelletier/go-toml/v2"

	"karst/editor/internal/words"
	"karst/internal/atomicfile"
	"karst/internal/textfile"
	"karst/internal/tomlfile"
)

// PreferencesFile is in [Dirs.Config].
const PreferencesFile = "preferences.toml"

// Preferences are the user's own, whatever the project. Each feature keeps its own values in them, by [Keep].
type Preferences struct {
	dir    string
	fields []reflect.StructField
	places []reflect.Value // a pointer for each field
	clamps []func()
	known  []byte // the values as they were loaded or last saved, as TOML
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
	defer func() { p.known, _ = toml.Marshal(p.gathered().Interface()) }() // Save reports a failure
	text, err := readText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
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

func readText(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	return []byte(textfile.Decode(data)), err
}

// departures names what a file says that is not in use: a misspelt setting, or a value that was out of range.
func (p *Preferences) departures(file []byte) []string {
	var asked, used tomlfile.Table
	text, err := toml.Marshal(p.gathered().Interface())
	if err != nil || toml.Unmarshal(file, &asked) != nil || toml.Unmarshal(text, &used) != nil {
		return nil
	}
	delete(asked, "keys") // ApplyKeys judges those
	return tomlfile.Differences("", asked, used)
}

// Save writes the values that have changed since they were loaded or last saved. The rest
// stay as the file now has them, since the user or another editor may have changed those.
func (p *Preferences) Save() error {
	if p.dir == "" || p.unreadable {
		return nil
	}
	mine, err := toml.Marshal(p.gathered().Interface())
	if err != nil || bytes.Equal(mine, p.known) {
		return err
	}
	path := filepath.Join(p.dir, PreferencesFile)
	text, err := p.overFile(path, mine)
	if err != nil {
		return fmt.Errorf("%s cannot be read, so nothing is saved to it: %w", path, err)
	}
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(path, text); err != nil {
		return err
	}
	p.known = mine
	return nil
}

// overFile returns the text of the file with this editor's changes.
func (p *Preferences) overFile(path string, mine []byte) ([]byte, error) {
	theirs, err := readText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return mine, nil
	}
	var was, now, file tomlfile.Table
	if err := cmp.Or(err, toml.Unmarshal(p.known, &was), toml.Unmarshal(mine, &now), toml.Unmarshal(theirs, &file)); err != nil {
		return nil, err
	}
	text, err := toml.Marshal(tomlfile.Merged(was, now, file))
	if err != nil {
		return nil, err
	}
	// Going through the struct again keeps its order and its options, and fills in what the file lacks.
	all := p.gathered()
	for _, field := range all.Elem().Fields() {
		if field.Kind() == reflect.Map || field.Kind() == reflect.Slice { // which are shared, and whose missing items were removed
			field.SetZero()
		}
	}
	if err := toml.Unmarshal(text, all.Interface()); err != nil {
		return nil, err
	}
	return toml.Marshal(all.Interface())
}
