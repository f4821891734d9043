package scene

import (
	"context"
	"maps"
	"slices"
	"strings"

	"karst/render/budget"
	"karst/render/look"
	"karst/scene/classes"
	"karst/scene/property"
	"karst/world"
)

// A Document is all that undo brings back. Once shared it must not be changed, nor anything in it:
// the methods return changed copies, or the same pointer if nothing changes.
type Document struct {
	World   *world.World
	Objects Objects
	*Settings
}

// Settings is the part of a document that has no place in the world.
type Settings struct {
	// Look has no fog volumes of its own: they are objects. See [Document.WithFog].
	Look      look.Look
	Looks     map[string]look.Look // those that the user has named
	Budget    budget.Budget
	Playtest  Playtest
	Palette   Palette
	Animation Animation
	// LookTracks animate Look, which is as they have it at the document's frame. [Document.WithSettings] keys a change of such a setting there.
	LookTracks Tracks
	Classes    *classes.Set
	Export     Export
	Conflicts  Conflicts // that a merge has left
	Handover   *Handover // nil unless the document is a region of another
	// Foreign is as [Object.Foreign], for a whole file.
	Foreign property.Values
	// Variants are here so that whatever changes the world or the objects passes them on.
	Variants Variants
}

// An Export is one that the editor repeats whenever it saves the project. The zero Export is none.
type Export struct {
	Path    string // a bare name if the project came from a machine that kept the folder to itself
	Choices string // as the query of a URL, whose keys are flags of the export command
}

// Equal reports whether two sets of settings are the same.
func (s *Settings) Equal(o *Settings) bool {
	return s == o || s.Look == o.Look && maps.Equal(s.Looks, o.Looks) && s.Budget.Equal(o.Budget) && s.Playtest == o.Playtest && s.Conflicts.Equal(o.Conflicts) &&
		s.Palette.Equal(o.Palette) && s.Animation == o.Animation && s.LookTracks.Equal(o.LookTracks) && s.Classes.Equal(o.Classes) && s.Export == o.Export && s.Foreign.Equal(o.Foreign) &&
		s.Variants.Equal(o.Variants) && s.Handover.Equal(o.Handover)
}

// New returns the document of a world, with no objects and the default look.
func New(w *world.World) *Document {
	return &Document{World: w, Settings: &Settings{Look: look.Default()}}
}

// Same reports whether two documents differ in nothing, given that a world is only ever the same as itself.
func (d *Document) Same(o *Document) bool {
	if d.World != o.World || !d.Equal(o.Settings) || d.Objects.frame != o.Objects.frame {
		return false
	}
	for range d.Objects.ChangedSince(o.Objects) {
		return false
	}
	return true
}

// WithWorld returns the document with another world. Objects go with a layer that is gone or has been baked,
// and what was under them stays where it is.
func (d *Document) WithWorld(w *world.World) *Document {
	if w == d.World {
		return d
	}
	next := &Document{w, d.Objects, d.Settings}
	lost := map[world.LayerID]bool{}
	for _, l := range d.World.Layers {
		if l.Holds != "" {
			lost[l.ID] = true
		}
	}
	for _, l := range w.Layers {
		if l.Holds != "" {
			delete(lost, l.ID)
		}
	}
	if len(lost) > 0 {
		for o := range d.Objects.All() {
			if lost[o.Layer] {
				next.Objects = next.Objects.Dissolved(o.ID)
			}
		}
		// Others may show otherwise now, as when an isolated one has gone. Only cancelling makes stamping fail.
		left := slices.DeleteFunc(affectedBy(d.Objects, next.Objects), func(id ID) bool { return next.Objects.Get(id) == nil })
		_ = next.restamp(context.Background(), d.Objects, left, nil)
	}
	return next
}

// without returns the document with no objects of a kind, which must stamp nothing. What was under them stays where it is.
func (d *Document) without(k *Kind) *Document {
	if d.Objects.Count(k) == 0 {
		return d
	}
	next := *d
	for o := range d.Objects.OfKind(k) {
		next.Objects = next.Objects.Dissolved(o.ID)
	}
	return &next
}

// Fits reports whether another world has the voxels of the document's objects, in each of their layers that it still has.
func (d *Document) Fits(w *world.World) bool {
	return !slices.ContainsFunc(w.Layers, func(l world.Layer) bool {
		if l.Holds == "" || l.IsWater() {
			return false
		}
		i := d.World.LayerIndex(l.ID)
		return i < 0 || d.World.Layers[i].Sculpt != l.Sculpt
	})
}

// WithSettings returns the document with its settings changed. change gets a copy, whose named looks are its own.
func (d *Document) WithSettings(change func(*Settings)) *Document {
	s := *d.Settings
	s.Looks = map[string]look.Look{}
	maps.Copy(s.Looks, d.Looks)
	change(&s)
	s.keyChanges(d.Settings, d.Objects.frame)
	if s.Equal(d.Settings) {
		return d
	}
	return &Document{d.World, d.Objects, &s}
}

// NamedLook returns the document's look of that name, or else the preset.
func (d *Document) NamedLook(name string) (look.Look, error) {
	if l, own := d.Looks[name]; own {
		return l, nil
	}
	return look.Preset(name)
}

// LookFrom returns what a picture from a camera is made with: the look that it carries, or else the document's own,
// as [Document.Pictured] has it.
func (d *Document) LookFrom(c world.Camera) (look.Look, error) {
	if c.Look == "" {
		return d.Pictured(d.Look), nil
	}
	l, err := d.NamedLook(c.Look)
	return d.Pictured(d.Keyed(l)), err
}

// Pictured returns a look as a picture of the document has it: with the fog, and with a ground that is under the
// model all through the animation. One that kept to each frame's lowest voxel would follow a model that jumps.
func (d *Document) Pictured(l look.Look) look.Look {
	if l.Ground.On && l.Ground.UnderModel && d.Objects.Frames() > 1 {
		l.Ground.UnderModel, l.Ground.Height = false, float64(d.Sweep().Min[2])*d.World.VoxelMetres
	}
	return d.WithFog(l)
}

// WithFiles returns the document with each file of its looks changed. These are its LUTs, skies and textures.
func (d *Document) WithFiles(change func(property.File) property.File) *Document {
	return d.WithSettings(func(s *Settings) {
		s.Look = s.Look.WithFiles(change)
		for name, l := range s.Looks {
			s.Looks[name] = l.WithFiles(change)
		}
	})
}

// Files returns each file of the document's looks once, in order of path.
func (s *Settings) Files() (files []property.File) {
	for _, l := range append(slices.Collect(maps.Values(s.Looks)), s.Look) {
		l.WithFiles(func(f property.File) property.File {
			if !slices.Contains(files, f) {
				files = append(files, f)
			}
			return f
		})
	}
	slices.SortFunc(files, func(a, b property.File) int { return strings.Compare(a.Path, b.Path) })
	return files
}
