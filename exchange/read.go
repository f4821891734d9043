package exchange

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"karst/projects"
	"karst/vox"
	"karst/vox/mesh"
	"karst/vox/minecraft"
	"karst/world"
)

// ReadOptions says how to read a file. A format ignores what does not apply to it.
type ReadOptions struct {
	Frame        int          // of an animation, from 0
	Still        bool         // an import has that frame alone, and not the animation
	AllowOutside bool         // it may refer to files that are not in or under its folder
	Store        *world.Store // takes a project's kept chunks; may be nil
	ToImport     bool         // it is to be added to another document, and so needs none of its own
	Mesh         MeshChoices  // for a mesh that is opened
	Minecraft    []string     // the game's files and resource packs that colour a schematic, each over those before it
	Progress     func(done float64)
}

// A File is what has been read. Its format's [Content] decides which parts are set.
type File struct {
	State projects.State // of a project, or of what is not to be imported. That of any but a project has no view, so that whatever shows it frames it
	Vox   *vox.File      // for Voxels; [vox.File.ImportInto] imports it
	Model *mesh.Model    // for Triangles; [MeshChoices.Voxelise] makes a Vox of it
	Notes []string       // a sentence for each thing that was passed over

	damaged bool // it is a project that is not whole
}

// Read reads a file without taking it. Its errors name the file.
func (f *Format) Read(ctx context.Context, path string, o ReadOptions) (*File, error) {
	return f.read(ctx, path, o)
}

// WorldFormat tells the format of a file that is to be opened.
func WorldFormat(path string) (*Format, error) {
	f, err := Worlds().detect(path)
	if f == nil && err == nil {
		err = fmt.Errorf("%s cannot be opened: it is not a %s file", path, Worlds().Listed("or"))
	}
	return f, err
}

// ImportFormat tells the format of a file that is to be imported.
func ImportFormat(path string) (*Format, error) {
	switch f, err := Worlds().detect(path); {
	case err != nil:
		return nil, err
	case f == nil:
		return nil, fmt.Errorf("%s cannot be imported: it is not a %s file", path, Imports().Listed("or"))
	default:
		return f, nil
	}
}

// detect goes by a file's contents or, failing that, its extension, so that a broken
// file gets its own format's explanation. It returns nil for a file of none of the formats.
func (all Formats) detect(path string) (*Format, error) {
	switch info, err := stat(path); {
	case err != nil:
		return nil, err
	case minecraft.Unread(path) != nil:
		return nil, fmt.Errorf("%s: %w", path, minecraft.Unread(path))
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; name a %s file", path, all.Listed("or"))
	}
	if f := all.Holding(Triangles).Named(path); f != nil {
		return f, nil // an STL may begin with any bytes
	}
	// Projects go first: only package projects can close one without disturbing a save.
	for _, f := range append(all.Holding(Project), all.Holding(Voxels)...) {
		if f.recognises != nil && f.recognises(path) {
			return f, nil
		}
	}
	return all.Named(path), nil
}

func stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: %w; check the name and the folder", path, fs.ErrNotExist)
	}
	return info, err
}

// beginsWith returns a test of a file's first bytes.
func beginsWith(magic string) func(path string) bool {
	return func(path string) bool {
		f, err := os.Open(path)
		if err != nil {
			return false
		}
		defer f.Close()
		head, _ := io.ReadAll(io.LimitReader(f, int64(len(magic))))
		return string(head) == magic
	}
}

// Stem returns a file's name without its folder and extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
