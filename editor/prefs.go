package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/pelletier/go-toml/v2"

	"karst/internal/atomicfile"
	"karst/internal/textfile"
)

// preferences are the user's own, whatever the project.
type preferences struct {
	Zoom          float32           `toml:"zoom"`
	PrefabFolders []string          `toml:"prefab_folders"`
	Grid          bool              `toml:"grid"`
	GridMetres    float64           `toml:"grid_metres"`
	WorkLight     bool              `toml:"work_light"`
	HintSeen      bool              `toml:"hint_seen"`
	Keys          map[string]string `toml:"keys"` // those that are not the defaults, by command
	Brush         brushSettings     `toml:"brush"`
	Layout        string            `toml:"layout,multiline"`

	written    string        // the file's text, as last saved
	unsaved    time.Duration // since they were last looked at
	unreadable bool          // so the file is left for the user to mend
}

const (
	preferencesFile  = "preferences.toml"
	minZoom, maxZoom = 0.75, 2.5
	minGrid, maxGrid = 0.1, 100 // metres
)

func (p *preferences) load(dir string) error {
	*p = preferences{Zoom: 1, GridMetres: 1, Brush: defaultBrushSettings()}
	if dir == "" {
		return nil
	}
	path := filepath.Join(dir, preferencesFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		text = []byte(textfile.Decode(text))
		err = toml.Unmarshal(text, p)
	}
	if at := new(toml.DecodeError); errors.As(err, &at) {
		line, _ := at.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	if err != nil {
		*p = preferences{Zoom: 1, GridMetres: 1, Brush: defaultBrushSettings(), unreadable: true}
		return fmt.Errorf("%s cannot be read, so the defaults are in use and nothing is saved to it: %w", path, err)
	}
	if !(p.Zoom >= minZoom && p.Zoom <= maxZoom) {
		p.Zoom = 1
	}
	if !(p.GridMetres >= minGrid && p.GridMetres <= maxGrid) {
		p.GridMetres = 1
	}
	p.Brush.clamp()
	if notes := p.departures(text); len(notes) > 0 {
		return fmt.Errorf("in %s, %s", path, listed(notes))
	}
	return nil
}

// departures names what a file says that is not in use: a misspelt setting, or a value that was out of range.
func (p *preferences) departures(file []byte) []string {
	var asked, used map[string]any
	text, err := toml.Marshal(p)
	if err != nil || toml.Unmarshal(file, &asked) != nil || toml.Unmarshal(text, &used) != nil {
		return nil
	}
	delete(asked, "keys") // applyKeys judges those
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

func (p *preferences) save(dir string) error {
	if dir == "" || p.unreadable {
		return nil
	}
	text, err := toml.Marshal(p)
	if err != nil || string(text) == p.written {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(filepath.Join(dir, preferencesFile), text); err != nil {
		return err
	}
	p.written = string(text)
	return nil
}

// keepPreferences saves them now and then while the hand is at rest, so that a crash does not cost the layout and the brushes.
func (e *Editor) keepPreferences(elapsed time.Duration) {
	const every = 10 * time.Second
	if e.prefs.unsaved += elapsed; e.prefs.unsaved >= every && !imgui.IsAnyMouseDown() && !e.restless && !e.pointer.flying() {
		e.prefs.unsaved, e.prefs.Layout = 0, e.kit.SaveLayout()
		_ = e.prefs.save(e.dirs.Config) // closing tries again, and reports
	}
}
