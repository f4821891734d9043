package exchange

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"karst/vox/mesh"
)

// A Preset makes an export for one program: it has the format, and the values that suit.
type Preset struct {
	Name   string // as --for takes it
	Title  string
	Help   string
	Format *Format
	Values Values

	engine mesh.Engine
}

// Presets is in the order in which the dialog and the help name them. It must not be changed.
var Presets = []*Preset{godot, unity, unreal, blender, forTeardown}

// forEngines is what every engine gets, and the values that one adds.
func forEngines(more Values) Values {
	all := Values{smooth: 1, simplify: 1, collisionSimplify: 2, materials: float64(mesh.BakedColours), dropSealed: 1, dropOutside: 1}
	maps.Copy(all, more)
	return all
}

var (
	godot = &Preset{Name: "godot", Title: "Godot", engine: mesh.Godot, Format: glbFormat, Values: forEngines(Values{collision: 1, lightmapUVs: 1}),
		Help: "One .glb, whose collision meshes become static bodies as it is imported."}
	unity = &Preset{Name: "unity", Title: "Unity", engine: mesh.Unity, Format: glbFormat, Values: forEngines(Values{collision: 1, lightmapUVs: 1}),
		Help: "A .glb, and another for its mesh colliders."}
	unreal = &Preset{Name: "unreal", Title: "Unreal", engine: mesh.Unreal, Format: glbFormat, Values: forEngines(Values{collision: 1, lightmapUVs: 1}),
		Help: "A .glb, and another for its complex collision."}
	blender = &Preset{Name: "blender", Title: "Blender", engine: mesh.Blender, Format: glbFormat, Values: forEngines(nil),
		Help: "One .glb, with no collision mesh."}
)

// Offers parts the format's options into those that a preset leaves to the user, and the details that it has seen to.
func (p *Preset) Offers() (open, details []*Option) {
	for _, o := range p.Format.Options {
		if len(p.Values) == 0 || o == bake || o.Needs == bake || o == reverbZones {
			open = append(open, o)
		} else {
			details = append(details, o)
		}
	}
	return open, details
}

// PresetNames lists them as --for takes them.
func PresetNames() string {
	var names []string
	for _, p := range Presets {
		names = append(names, p.Name)
	}
	return strings.Join(names, ", ")
}

// PresetNamed returns the preset of a name in any case, or nil for no name.
func PresetNamed(name string) (*Preset, error) {
	i := slices.IndexFunc(Presets, func(p *Preset) bool { return strings.EqualFold(p.Name, name) })
	switch {
	case name == "":
		return nil, nil
	case i < 0:
		return nil, fmt.Errorf("--for must be one of %s, not %.40q", PresetNames(), name)
	}
	return Presets[i], nil
}

// ExportFormat returns the format of an export to a path. The preset may be nil.
func ExportFormat(path string, p *Preset) (*Format, error) {
	named := Exports().Named(path)
	switch {
	case p == nil && named == nil:
		return nil, fmt.Errorf("%s: Karst exports %s, and goes by the extension", path, Exports().Listed("and"))
	case p == nil:
		return named, nil
	case p.Format.IsFolder() && named != nil:
		return nil, fmt.Errorf("%s: an export for %s is a folder", path, p.Title)
	case !p.Format.IsFolder() && named != p.Format:
		return nil, fmt.Errorf("%s: an export for %s is a %s file", path, p.Title, p.Format.Extension)
	}
	return p.Format, nil
}

// IsFolder reports whether an export's target is a folder. Such a format has no extension, and only its preset leads to it.
func (f *Format) IsFolder() bool { return f.Extension == "" }

// written returns the formats that can be written, those of folders too.
func written() Formats {
	all := Exports()
	for _, p := range Presets {
		if !slices.Contains(all, p.Format) {
			all = append(all, p.Format)
		}
	}
	return all
}
