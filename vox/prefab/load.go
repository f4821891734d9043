package prefab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"karst/vox"
	"karst/vox/internal/grid"
	"karst/world"
)

// maxFileBytes is the largest .vox that is loaded as a prefab.
const maxFileBytes = 256 << 20

// Load reads the visible voxels of a .vox file's first frame, and the traits and objects that Karst saved with them. Its errors name the file.
func Load(ctx context.Context, path string) (*Model, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "load", Path: path, Err: errors.New("it is not a file")}
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("%s: it is over %d MB, the limit for a prefab; import it instead", path, maxFileBytes>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	m, err := decode(ctx, file, info.Size(), path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Decode is [Load] for a file's contents. source becomes the model's.
func Decode(ctx context.Context, data, source string) (*Model, error) {
	return decode(ctx, strings.NewReader(data), int64(len(data)), source)
}

func decode(ctx context.Context, file io.ReaderAt, size int64, source string) (*Model, error) {
	return decodeFile(ctx, file, size, source, true)
}

// decodeFile reads what is nested only if asked, as a nested model has none of its own.
func decodeFile(ctx context.Context, file io.ReaderAt, size int64, source string, nests bool) (*Model, error) {
	read, err := vox.Decode(ctx, file, size, vox.Options{})
	if err != nil {
		return nil, err
	}
	m, err := FromScene(ctx, read, source)
	if err != nil {
		return nil, err
	}
	n, err := readNote(file, size)
	if err == nil && n != nil {
		m.Parts, err = n.parts()
	}
	if err == nil && n != nil && nests {
		err = n.Nest.restore(ctx, m)
	}
	if err != nil {
		return nil, fmt.Errorf("what Karst saved with its voxels cannot be read: %w", err)
	}
	if n == nil {
		return m, nil
	}
	for id := 1; id < len(m.Materials); id++ {
		m.Materials[id] = n.restore(m.Materials[id])
	}
	if m.Own = true; n.Size == m.Bounds.Size() && world.Everywhere.Contains(n.Corner) {
		err = m.moveBy(ctx, n.Corner.Sub(m.Bounds.Min))
	}
	return m, err
}

func nameOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// FromScene returns the visible voxels of a scene as a model, named after its source.
func FromScene(ctx context.Context, read *vox.Scene, source string) (*Model, error) {
	var flat world.Sculpt
	for _, l := range read.World.Layers {
		if l.Hidden {
			continue
		}
		for at := range l.Sculpt.Chunks() {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			flat = flat.With(at, world.Patch{Solid: l.Sculpt.Patch(world.ChunkKey{Pos: at}).Over(solid(flat, at))})
		}
	}
	m, err := Of(flat, read.World.Materials)
	if err != nil {
		return nil, err
	}
	m.Name, m.Source = nameOf(source), source
	return m, m.moveBy(ctx, world.Pos{}.Sub(m.foot()))
}

// foot returns the middle of the model's base.
func (m *Model) foot() world.Pos {
	size := m.Bounds.Size()
	return m.Bounds.Min.Add(world.Pos{size[0] / 2, size[1] / 2, 0})
}

// moveBy shifts the voxels of a model that is not yet shared.
func (m *Model) moveBy(ctx context.Context, by world.Pos) (err error) {
	m.Bounds = m.Bounds.Moved(by)
	m.Voxels, err = grid.Shift(ctx, m.Voxels, by)
	return err
}
