// Package exchange is the table of file formats, and the one driver of import and export
// that the commands and the window share.
//
// [WorldFormat] and [ImportFormat] tell what a file is, and [Format.Read] reads it.
// [Format.Plan] works out what an export would hold and lose, [Plan.Files] which files it
// would touch, and [Plan.Write] writes them. A [Guard] keeps any writer from destroying work.
package exchange

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// formats is in the order in which dialogs and help name them.
var formats = Formats{
	voxFormat,
	glbFormat,
	gltfFormat,
	objFormat,
	stlFormat,
	plyFormat,
	schemFormat,
	litematicFormat,
	projectFormat,
}

// Content is what a format's files hold, which decides what can be done with them.
type Content int

// The contents.
const (
	Voxels    Content = iota // opened as a world, or imported into one
	Triangles                // or points: voxelised, and then the same
	Project                  // opened and saved again, or imported into another
)

// A Format is a kind of file.
type Format struct {
	Name      string
	Extension string // in lower case, with its dot
	Holds     Content
	Help      string    // a sentence about an export
	Options   []*Option // of an export
	common    []*Option // those of them that most users want at hand; nil is all
	// StoreBytes, if set, is a budget for chunks beyond which an export gains nothing.
	StoreBytes int64

	// recognises, if set, knows a file by its contents, whatever its name.
	recognises func(path string) bool
	// read is nil for a format that is only written, and plan for one that is only read.
	read func(ctx context.Context, path string, o ReadOptions) (*File, error)
	plan func(ctx context.Context, d Document, o Options) (*Plan, error)
	// A format that writes several files sets these. paths gives those that the options alone decide,
	// and earlier those that are there and that it can tell, by their contents, an export to target wrote.
	paths   func(target string, o Options) []string
	earlier func(ctx context.Context, target string) []string
}

// Offers parts the options into those that most users want at hand, and the details.
func (f *Format) Offers() (open, details []*Option) {
	if f.common == nil {
		return f.Options, nil
	}
	return f.common, slices.DeleteFunc(slices.Clone(f.Options), func(o *Option) bool { return slices.Contains(f.common, o) })
}

// Formats is a list of formats.
type Formats []*Format

func (all Formats) where(keep func(*Format) bool) Formats {
	return slices.DeleteFunc(slices.Clone(all), func(f *Format) bool { return !keep(f) })
}

// Worlds returns the formats that can be opened.
func Worlds() Formats {
	return formats.where(func(f *Format) bool { return f.read != nil })
}

// Imports returns the formats that can be added to a world.
func Imports() Formats { return Worlds() }

// Exports returns the formats that can be written.
func Exports() Formats { return formats.where(func(f *Format) bool { return f.plan != nil }) }

// Holding returns the formats of one content.
func (all Formats) Holding(c Content) Formats {
	return all.where(func(f *Format) bool { return f.Holds == c })
}

// Named returns the format that a file's extension stands for, or nil.
func (all Formats) Named(path string) *Format {
	for _, f := range all {
		if strings.EqualFold(filepath.Ext(path), f.Extension) {
			return f
		}
	}
	return nil
}

// Extensions returns them without their dots, as a file dialog takes them. A folder has none.
func (all Formats) Extensions() (extensions []string) {
	for _, f := range all {
		if !f.IsFolder() {
			extensions = append(extensions, f.Extension[1:])
		}
	}
	return extensions
}

// Listed names the formats in a sentence, as in ".vox, .glb or .obj".
func (all Formats) Listed(conjunction string) string {
	text := "." + strings.Join(all.Extensions(), ", .")
	if last := strings.LastIndex(text, ", "); last >= 0 {
		text = text[:last] + " " + conjunction + text[last+1:]
	}
	return text
}
