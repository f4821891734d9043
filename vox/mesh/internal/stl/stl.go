// Package stl reads binary and text STL.
package stl

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"

	"karst/internal/textfile"
	"karst/vox/mesh/internal/model"
)

const headBytes, facetBytes = 84, 50

// Read adds a file's triangles to the job's model.
func Read(ctx context.Context, j model.Job) error {
	j.ZUp = true
	for _, colour := range [][4]float32{model.Bare, model.White} {
		if _, err := j.AddSurface(model.Matte("", colour)); err != nil {
			return err
		}
	}
	// Binary files often begin with "solid" too, but their count has a zero byte.
	head := textfile.Unmarked(j.Data[:min(len(j.Data), 2*headBytes)])
	if bytes.Contains(bytes.ToLower(head), []byte("solid")) && bytes.IndexByte(head, 0) < 0 {
		return readText(ctx, j)
	}
	return readBinary(ctx, j)
}

const bare, tinted = 0, 1

func readBinary(ctx context.Context, j model.Job) error {
	if len(j.Data) < headBytes {
		return model.Damaged("it has %d bytes, too few for an STL", len(j.Data))
	}
	count, held := int64(binary.LittleEndian.Uint32(j.Data[headBytes-4:])), int64(len(j.Data)-headBytes)/facetBytes
	if count > held {
		return model.Damaged("it lists %d triangles but holds %d", count, held)
	}
	if err := j.Expect(count); err != nil {
		return err
	}
	paint := painter(j.Data[:headBytes-4])
	for i := range count {
		if i%4096 == 0 {
			if j.Progress(float64(i) / float64(count)); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		facet := j.Data[headBytes+i*facetBytes:]
		tint, surface := paint(binary.LittleEndian.Uint16(facet[facetBytes-2:]))
		corners := [3]model.Corner{{Tint: tint}, {Tint: tint}, {Tint: tint}}
		for n := range 9 {
			corners[n/3].At[n%3] = float64(math.Float32frombits(binary.LittleEndian.Uint32(facet[12+4*n:])))
		}
		if err := j.Add(corners[0], corners[1], corners[2], surface); err != nil {
			return err
		}
	}
	return nil
}

// painter reads the 15-bit colour that may end a facet. Materialise's files, which give a default
// in the header, have red lowest and clear the top bit to use it. VisCAM's have blue lowest and set it.
func painter(header []byte) func(attribute uint16) (model.Tint, uint16) {
	_, usual, _ := bytes.Cut(header, []byte("COLOR="))
	return func(attribute uint16) (model.Tint, uint16) {
		level := func(shift int) uint8 { return model.Level(float32(attribute>>shift&31) / 31) }
		switch top := attribute>>15 != 0; {
		case len(usual) >= 3 && top:
			return model.Tint{usual[0], usual[1], usual[2], 255}, tinted
		case len(usual) >= 3:
			return model.Tint{level(0), level(5), level(10), 255}, tinted
		case top:
			return model.Tint{level(10), level(5), level(0), 255}, tinted
		}
		return model.Untinted, bare
	}
}

func readText(ctx context.Context, j model.Job) error {
	var corners []model.Corner
	var solids []model.Run
	err := model.EachLine(ctx, j.Data, j.Progress, func(l model.Line) (err error) {
		switch {
		case bytes.EqualFold(l.Words[0], []byte("vertex")):
			c := model.Corner{Tint: model.Untinted}
			if _, err = l.Numbers(c.At[:], 3); err == nil && len(corners) == j.Limits.Triangles {
				err = model.Damaged("the facet has no end")
			}
			corners = append(corners, c)
		case bytes.EqualFold(l.Words[0], []byte("solid")):
			solids = j.AppendRun(solids, l.Rest(1))
		case bytes.EqualFold(l.Words[0], []byte("endloop")):
			corners, err = corners[:0], j.AddPolygon(corners, bare)
		}
		return err
	})
	if err == nil && len(corners) > 0 {
		return model.Damaged("it ends within a facet")
	}
	j.NameRuns(solids)
	return err
}
