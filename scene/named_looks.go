package scene

import (
	"slices"

	"karst/render/look"
	"karst/scene/property"
)

// SameLook reports whether two looks give one picture of the document, with its fog unless they list their own.
// Files count by their paths, and the quality is left out, as it belongs to the machine more than to the picture.
func (d *Document) SameLook(a, b look.Look) bool {
	a, b = d.Keyed(a), d.Keyed(b)
	a.Quality = b.Quality
	if a.Exposure != b.Exposure || a.Light != b.Light { // most differ here, which spares them the rest
		return false
	}
	plain := func(l look.Look) look.Look {
		l = d.WithFog(l)
		volumes := slices.Clone(l.Fog.Volumes())
		slices.SortFunc(volumes, func(a, b look.FogVolume) int { return slices.Compare(a.At[:], b.At[:]) })
		_ = l.Fog.SetVolumes(volumes) // they are its own
		return l.WithFiles(func(f property.File) property.File { return property.File{Path: f.Path} })
	}
	return plain(a) == plain(b)
}

// WithoutLook returns the document without the look of a name, and with no camera that carries it.
func (d *Document) WithoutLook(name string) (*Document, error) {
	var parted []Object
	for camera := range d.Objects.OfKind(Camera) {
		if o := *camera; o.Get("look").String() == name {
			o.Values = o.Values.With("look", property.Text(""))
			parted = append(parted, o)
		}
	}
	return d.WithSettings(func(s *Settings) { delete(s.Looks, name) }).Put(parted...)
}
