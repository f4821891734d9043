package exchange

import (
	"maps"
	"slices"

	"karst/projects"
	"karst/render/look"
	"karst/vox"
	"karst/world"
)

// A Document is what is exported. Formats reach its state through the methods here.
type Document struct {
	State projects.State
	Store *world.Store
	Path  string // the file that it came from, if any
}

// stateOf has no view, so that whatever shows it frames it.
func stateOf(s *vox.Scene) projects.State {
	state := projects.NewState(s.World)
	state.Cameras = s.Cameras
	return state
}

func (d Document) view() world.View { return world.View{World: d.State.World(), Store: d.Store} }

func (d Document) cameras() []world.Camera { return d.State.Cameras }

// spawn is nil if there is none.
func (d Document) spawn() *world.Pos {
	if !d.State.Playtest.HasSpawn {
		return nil
	}
	return &d.State.Playtest.Spawn
}

func (d Document) hasHistory() bool { return len(d.State.Steps) > 1 }

// with returns the document with another world, and no history.
func (d Document) with(w *world.World) Document {
	d.State.Steps, d.State.At = projects.NewState(w).Steps, 0
	return d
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

// Reads returns the document's own file and those that it follows: scripts, generators' inputs, prefabs, LUTs and skies.
func (d Document) Reads() []string {
	paths := append(LookFiles(d.State.Look), d.Path)
	for _, l := range d.State.Looks {
		paths = append(paths, LookFiles(l)...)
	}
	prefabs := map[string]bool{}
	for _, l := range d.view().World.Layers {
		if l.Generator != nil {
			for _, file := range l.Generator.Spec().Files {
				paths = append(paths, file.Source)
			}
		}
		for _, p := range l.Placements {
			if p.Prefab != nil {
				prefabs[p.Prefab.Source] = true
			}
		}
	}
	return slices.AppendSeq(paths, maps.Keys(prefabs))
}

// LookFiles returns the files that a look reads.
func LookFiles(l look.Look) (paths []string) {
	l.WithPaths(func(path string) string {
		paths = append(paths, path)
		return path
	})
	return paths
}
