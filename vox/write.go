package vox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"karst/internal/atomicfile"
	"karst/internal/parallel"
	"karst/vox/internal/choice"
	"karst/vox/internal/format"
	"karst/vox/internal/grid"
	"karst/world"
)

// Paths returns the files that [ExportPlan.Write] would write or replace: path
// itself, or for a split export path with -1, -2 and so on before its extension.
func (p *ExportPlan) Paths(path string) []string {
	if len(p.Parts) == 1 {
		return []string{path}
	}
	extension, digits := filepath.Ext(path), len(strconv.Itoa(len(p.Parts)))
	paths := make([]string, len(p.Parts))
	for i := range paths {
		paths[i] = fmt.Sprintf("%s-%0*d%s", strings.TrimSuffix(path, extension), digits, i+1, extension)
	}
	return paths
}

// Write writes the plan's files and returns their paths. Each is written beside
// its target, read back and compared, and none is put in place until all have
// passed, so a failure or a cancelled ctx leaves what was there. progress may be nil.
func (p *ExportPlan) Write(ctx context.Context, path string, progress func(done float64)) (paths []string, err error) {
	paths = p.Paths(path)
	var listed int64
	for _, part := range p.Parts {
		for _, t := range part.tiles {
			listed += t.voxels
		}
	}
	meter := parallel.NewMeter(progress, 2*listed) // written, then read
	err = atomicfile.WriteAll(paths, func(i int, f *os.File) error {
		if err := p.encode(ctx, f, &p.Parts[i], meter); err != nil {
			return err
		}
		if err := p.verify(ctx, f, &p.Parts[i], meter); err != nil {
			return err
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	meter.Finish()
	return paths, nil
}

// flushBytes is how much a worker gathers before it writes.
const flushBytes = 256 << 10

// encode writes the tiles on all cores. The plan has counted them, so each knows its place in the file.
func (p *ExportPlan) encode(ctx context.Context, w io.WriterAt, part *ExportPart, meter *parallel.Meter) error {
	if _, err := w.WriteAt(format.Head(part.written.Version, part.Bytes), 0); err != nil {
		return err
	}
	offsets := []int64{format.HeadBytes}
	for i, t := range part.tiles {
		offsets = append(offsets, offsets[i]+t.bytes())
	}
	err := parallel.Workers(ctx, len(part.tiles), func() func(context.Context, int) error {
		var buffer []byte
		return func(ctx context.Context, i int) error {
			t, out := part.tiles[i], io.NewOffsetWriter(w, offsets[i])
			buffer = append(buffer[:0], format.ModelHead(t.box.Size(), t.voxels)...)
			for _, piece := range t.pieces {
				if err := ctx.Err(); err != nil {
					return err
				}
				before := len(buffer)
				buffer = grid.AppendList(buffer, choice.Clip(piece.chunk(), piece.key, t.box), piece.key.Corner().Sub(t.box.Min), p.slots.IndexOf)
				meter.Add(int64(len(buffer)-before) / 4)
				if len(buffer) >= flushBytes {
					if _, err := out.Write(buffer); err != nil {
						return err
					}
					buffer = buffer[:0]
				}
			}
			_, err := out.Write(buffer)
			return err
		}
	})
	if err != nil {
		return err
	}
	_, err = w.WriteAt(part.written.Tail, offsets[len(part.tiles)])
	return err
}

var errDiffers = errors.New("the file read back differs from the world")

// verify reads a file as an import does, and compares every voxel and material with the world.
// Where the models lie follows from the tail, which the plan has read back.
func (p *ExportPlan) verify(ctx context.Context, r io.ReaderAt, part *ExportPart, meter *parallel.Meter) error {
	tail := make([]byte, len(part.written.Tail))
	if err := format.ReadAt(r, tail, part.Bytes-int64(len(tail))); err != nil {
		return err
	}
	if !bytes.Equal(tail, part.written.Tail) {
		return fmt.Errorf("%w, in its scene or its palette", errDiffers)
	}
	file, err := format.Parse(ctx, r, part.Bytes, 0)
	if err != nil {
		return err
	}
	if len(file.Models) != len(part.tiles) {
		return fmt.Errorf("%w: it has %d models of %d", errDiffers, len(file.Models), len(part.tiles))
	}
	for index := 1; index < len(file.Materials); index++ {
		want := p.slots.Palette[index]
		if !format.Storable(want) {
			want = format.Standard(want)
		}
		if format.LookOf(file.Materials[index]) != format.LookOf(want) {
			return fmt.Errorf("%w, in material %d", errDiffers, index)
		}
	}
	return parallel.Workers(ctx, len(part.tiles), func() func(context.Context, int) error {
		var reader grid.Reader
		return func(ctx context.Context, i int) error {
			t := part.tiles[i]
			in := format.Instance{Model: file.Models[i], Transform: format.Identity, Box: t.box}
			if in.Model.Size != t.box.Size() || in.Model.Count != t.voxels {
				return fmt.Errorf("%w, in the size of the tile at %v", errDiffers, t.box)
			}
			bricks, faults, err := reader.Read(ctx, r, in, meter)
			if err != nil {
				return err
			}
			if faults != (grid.Faults{}) || !p.holds(t, bricks) {
				return fmt.Errorf("%w, in the voxels of the tile at %v", errDiffers, t.box)
			}
			return nil
		}
	})
}

// holds reports whether each of the bricks is what the world has there. The
// caller has compared the counts, so none can be missing.
func (p *ExportPlan) holds(t *tile, bricks []grid.Placed) bool {
	chunks := map[world.ChunkKey]*world.Chunk{}
	for _, piece := range t.pieces {
		chunks[piece.key] = choice.Clip(piece.chunk(), piece.key, t.box)
	}
	index := func(id world.MaterialID) world.MaterialID { return world.MaterialID(p.slots.IndexOf[id]) }
	for _, b := range bricks {
		if !chunks[world.ChunkAt(b.Corner, 0)].Brick(world.BrickIndex(b.Corner)).Remap(index).Equal(b.Brick) {
			return false
		}
	}
	return true
}
