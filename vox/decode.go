package vox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/internal/grid"
	"karst/world"
)

// Options configures an import. The zero value works.
type Options struct {
	Frame int // of the animation, from 0
	// Progress, if set, is told the share done, rising to 1. Calls come from any
	// goroutine, one at a time.
	Progress func(done float64)
}

// A Scene is a file flattened at one frame.
type Scene struct {
	// World has the file's layers. Its material ids are the palette's indices.
	World   *world.World
	Cameras []world.Camera
	Frames  int // animation frames, at least 1
	// Shift is what Karst added to every position when it recentred this file.
	// Merging at its negative puts the voxels back where they were.
	Shift    world.Pos
	Warnings []string // sentences on what was wrong with the file, or was not kept
}

// ReadFile is [Decode] for a path. Its errors name the file.
func ReadFile(ctx context.Context, path string, o Options) (*Scene, error) {
	return fromPath(ctx, path, o, Decode)
}

func fromPath[T Scene | File](ctx context.Context, path string, o Options, decode func(context.Context, io.ReaderAt, int64, Options) (*T, error)) (_ *T, err error) {
	defer func() {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	// Opening a named pipe would wait for a writer, so look first.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a file")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	return decode(ctx, f, info.Size(), o)
}

// Decode reads a whole scene or none of it. Voxels stream from r, so memory
// follows the world that results and not the size of the file.
func Decode(ctx context.Context, r io.ReaderAt, size int64, o Options) (*Scene, error) {
	file, err := format.Parse(ctx, r, size, o.Frame)
	if err != nil {
		return nil, err
	}
	instances, err := file.Instances()
	if err != nil {
		return nil, err
	}
	if file.Version >= format.EarlierWins {
		slices.Reverse(instances) // from that version on, the earlier of two objects wins a cell
	}
	var voxels int64
	for _, in := range instances {
		voxels += in.Model.Count
	}
	stack, meter, turns := newStack(file, instances), parallel.NewMeter(o.Progress, voxels), parallel.NewTurns(len(instances))
	var found findings
	err = parallel.Workers(ctx, len(instances), func() func(context.Context, int) error {
		var reader grid.Reader
		return func(ctx context.Context, i int) error {
			bricks, own, err := reader.Read(ctx, r, instances[i], meter)
			if err != nil {
				return err
			}
			return turns.Take(ctx, i, func() error {
				stack.place(instances[i], bricks)
				return found.add(file, instances[i], bricks, own)
			})
		}
	})
	if err != nil {
		return nil, err
	}
	layers, err := stack.layers(ctx)
	if err != nil {
		return nil, err
	}
	w := world.New().WithLayers(layers)
	w.Materials = append(w.Materials, file.Materials[1:]...)
	found.warn(file, stack.covered)
	meter.Finish()
	return &Scene{World: w, Cameras: file.Cameras, Frames: file.Frames, Shift: file.Shift, Warnings: file.Warnings}, nil
}

// findings are what the voxels of a file's models turn out to be.
type findings struct {
	faults grid.Faults
}

func (f *findings) add(file *format.File, in format.Instance, bricks []grid.Placed, faults grid.Faults) error {
	if !in.Copy {
		f.faults.Add(faults)
	}
	for _, b := range bricks {
		for _, index := range b.Brick.Palette() {
			if int(index) > file.Colours {
				return format.Corrupt(in.Model.Offset, "a voxel has colour %d, and the palette ends at %d", index, file.Colours)
			}
		}
	}
	return nil
}

func (f *findings) warn(file *format.File, covered int64) {
	for _, fault := range []struct {
		voxels int64
		what   string
	}{
		{f.faults.Outside, "outside their model"},
		{f.faults.IndexZero, "with colour index 0"},
		{f.faults.Repeated, "listed twice in a model"},
		{covered, "that an object on a lower layer covers"},
	} {
		if fault.voxels > 0 {
			file.Warn(fmt.Sprintf("Voxels %s were left out: %s.", fault.what, words.Grouped(fault.voxels)))
		}
	}
}
