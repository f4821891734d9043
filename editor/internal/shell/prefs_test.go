package shell

import (
	"os"
	"path/filepath"
	"testing"
)

type kept struct {
	*Preferences
	zoom  float64
	keys  map[string]string
	brush struct {
		Radius int `toml:"radius"`
		Depth  int `toml:"depth"`
	}
}

func load(t *testing.T, dir string) *kept {
	k := &kept{Preferences: NewPreferences(dir), zoom: 1}
	Keep(k.Preferences, "zoom", &k.zoom, nil)
	Keep(k.Preferences, "keys", &k.keys, nil)
	Keep(k.Preferences, "brush", &k.brush, nil)
	if err := k.Load(); err != nil {
		t.Fatal(err)
	}
	return k
}

func TestSavingKeepsWhatOthersChangedMeanwhile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, PreferencesFile)
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("[keys]\nundo = 'U'\n")
	first, second := load(t, dir), load(t, dir)
	write("zoom = 2\n[keys]\nundo = 'U'\nredo = 'R'\n") // by hand
	first.brush.Radius, first.keys, second.brush.Depth = 9, nil, 4
	for _, editor := range []*kept{first, second, first} {
		if err := editor.Save(); err != nil {
			t.Fatal(err)
		}
	}
	if got := load(t, dir); got.zoom != 2 || got.brush.Radius != 9 || got.brush.Depth != 4 || len(got.keys) != 1 || got.keys["redo"] != "R" {
		t.Errorf("the file has %v, %+v and %v", got.zoom, got.brush, got.keys)
	}

	write("zoom = [half typed")
	first.zoom = 3
	err := first.Save()
	if text, _ := os.ReadFile(path); err == nil || string(text) != "zoom = [half typed" {
		t.Errorf("a file that is being edited became %q, with %v", text, err)
	}
}
