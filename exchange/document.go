package exchange

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"karst/projects"
	"karst/render/look"
	"karst/scene"
	"karst/world"
)

// A Document is what is exported. Formats reach its state through the methods here.
type Document struct {
	State projects.State
	Store *world.Store
	Path  string // the file that it came from, if any
}

func (d Document) current() *scene.Document { return d.State.Document() }

func (d Document) view() world.View { return world.View{World: d.State.World(), Store: d.Store} }

func (d Document) hasHistory() bool { return len(d.State.Steps) > 1 }

// isBareVox reports whether it is an unchanged .vox that has no voxels of its own, such as a palette.
func (d Document) isBareVox() bool {
	return strings.EqualFold(filepath.Ext(d.Path), ".vox") && !d.hasHistory() && d.State.World().Region().Empty()
}

// with returns the state of another document, with no history.
func (d Document) with(next *scene.Document) projects.State {
	d.State.Steps, d.State.At = projects.NewState(next).Steps, 0
	return d.State
}

// only returns the world with just the given layers, all shown. With nil it is the world as it is.
func (d Document) only(layers []world.LayerID) *world.World {
	w := d.view().World
	if layers == nil {
		return w
	}
	var chosen []world.Layer
	for _, l := range w.Layers {
		if slices.Contains(layers, l.ID) {
			l.Hidden = false
			chosen = append(chosen, l)
		}
	}
	return w.WithLayers(chosen)
}

// Reads returns the document's own file, those that it was made from and those that it follows: scripts, generators' inputs, prefabs, classes, LUTs, skies and sounds.
func (d Document) Reads() []string {
	paths := map[string]bool{d.Path: true}
	for _, file := range append(d.current().Files(), d.current().Classes.Files()...) {
		paths[file.Path] = true
	}
	for _, l := range d.current().World.Layers {
		if l.Generator != nil {
			for _, file := range l.Generator.Spec().Files {
				paths[file.Source] = true
			}
		}
	}
	for o := range d.current().Objects.WithModels() {
		paths[o.Prefab.Source] = true
	}
	for o := range d.current().Objects.OfKind(scene.Sound) {
		paths[o.Get(scene.SoundFile.Key).File().Path] = true
	}
	return append(slices.Collect(maps.Keys(paths)), d.State.MadeFrom...)
}

// LookFiles returns the files that a look reads.
func LookFiles(l look.Look) (paths []string) {
	l.WithPaths(func(path string) string {
		paths = append(paths, path)
		return path
	})
	return paths
}
