package app

import (
	"karst/render"
	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/objects"
)

// setLook changes settings of a document's look, which carries each file that they name.
func setLook(d *scene.Document, pairs []string) (*scene.Document, error) {
	l, given, listsFog := d.Look, look.Default(), false
	err := setEach(pairs, func(key, value string) error {
		listsFog = listsFog || key == "fog.volumes"
		if s, err := look.Settings.Find(key); err == nil && s.Type == property.FileType {
			_ = given.SetGiven(key, value) // l gives the same error
		}
		return l.SetGiven(key, value)
	})
	if err != nil {
		return nil, usageError{err}
	}
	// Only the files that are given are read, so that another which is lost does not stand in the way.
	if given, err = given.Carried(); err != nil {
		return nil, err
	}
	for setting, file := range given.Files() {
		if err := render.CheckFile(setting.Key, file); err != nil {
			return nil, err
		}
	}
	next, err := d.WithLook(carriedFrom(l, (&scene.Settings{Look: given}).Files()))
	if err == nil && listsFog {
		next, err = next.WithVolumes(l.Fog.Volumes())
	}
	if err != nil {
		return nil, err
	}
	for was := range next.Objects.ChangedSince(d.Objects) {
		if was == nil {
			continue
		}
		if _, err := objects.Editable(d, was.ID); err != nil {
			return nil, err
		}
	}
	return next, nil
}

// carriedFrom gives the files of a look the contents of those with their paths.
func carriedFrom(l look.Look, carried []property.File) look.Look {
	return l.WithFiles(func(f property.File) property.File {
		for _, other := range carried {
			if other.Path == f.Path && other.Contents != nil {
				return other
			}
		}
		return f
	})
}
