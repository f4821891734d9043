package editor

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"karst/internal/atomicfile"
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

	unreadable bool // so the file is left for the user to mend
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
		err = toml.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), p)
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
	return nil
}

func (p *preferences) save(dir string) error {
	if dir == "" || p.unreadable {
		return nil
	}
	text, err := toml.Marshal(p)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(dir, preferencesFile), text)
}
