package format

import (
	"encoding/binary"
	"fmt"
	"math"

	"karst/world"
)

// A written file is its head, then each model's head and voxels, then its tail.
const (
	// HeadBytes is the length of [Head].
	HeadBytes = 8 + headerBytes
	// ModelHeadBytes is the length of [ModelHead].
	ModelHeadBytes = headerBytes + 12 + headerBytes + 4
	// MaxFileBytes keeps every chunk size within the signed 32 bits that readers give it.
	MaxFileBytes = math.MaxInt32

	// writtenVersion is the one that most readers take. Tiles never overlap, so
	// the one difference from version 200 does not arise.
	writtenVersion = 150
)

func appendInts(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, uint32(v))
	}
	return b
}

func appendDict(b []byte, keysAndValues ...string) []byte {
	b = appendInts(b, len(keysAndValues)/2)
	for _, s := range keysAndValues {
		b = append(appendInts(b, len(s)), s...)
	}
	return b
}

func appendChunk(b []byte, tag string, content []byte) []byte {
	return append(appendInts(append(b, tag...), len(content), 0), content...)
}

// Head returns the start of a file of the given length.
func Head(fileBytes int64) []byte {
	return appendInts(append(appendInts([]byte(signature), writtenVersion), "MAIN"...), 0, int(fileBytes-HeadBytes))
}

// ModelHead returns a SIZE chunk, and an XYZI chunk up to its first voxel.
func ModelHead(size world.Pos, voxels int64) []byte {
	b := appendChunk(nil, "SIZE", appendInts(nil, int(size[0]), int(size[1]), int(size[2])))
	return appendInts(append(b, "XYZI"...), int(4+4*voxels), 0, int(voxels))
}

func appendTransform(b []byte, id, layer int, attributes, frame []string) []byte {
	content := appendInts(appendDict(appendInts(nil, id), attributes...), id+1, -1, layer, 1)
	return appendChunk(b, "nTRN", appendDict(content, frame...))
}

func triple(p world.Pos) string { return fmt.Sprint(p[0], p[1], p[2]) }

// Tail returns all that follows the models: a flat scene graph that puts model i
// at boxes[i] moved by shift, the palette, and the cameras, moved likewise. part is
// the file's number in its export.
func Tail(part int, boxes []world.Box, shift world.Pos, palette *Palette, cameras []world.Camera) []byte {
	rootAttributes := []string{partKey, fmt.Sprint(part)}
	if shift != (world.Pos{}) {
		rootAttributes = append(rootAttributes, shiftKey, triple(shift))
	}
	b := appendTransform(nil, 0, NoLayer, rootAttributes, nil)
	group := appendInts(nil, 1, 0, len(boxes))
	for i := range boxes {
		group = appendInts(group, 2+2*i)
	}
	b = appendChunk(b, "nGRP", group)
	for i, box := range boxes {
		pivot := box.Min.Add(shift).Add(box.Size().Shr(1))
		b = appendTransform(b, 2+2*i, 0, nil, []string{"_t", triple(pivot)})
		b = appendChunk(b, "nSHP", appendInts(nil, 3+2*i, 0, 1, i, 0))
	}
	b = appendChunk(b, "LAYR", appendInts(nil, 0, 0, -1))

	colours := make([]byte, 0, 4*len(palette))
	for _, m := range palette[1:] {
		colours = append(colours, m.Colour[0], m.Colour[1], m.Colour[2], 255)
	}
	b = appendChunk(b, "RGBA", append(colours, 0, 0, 0, 0))
	for i := 1; i < len(palette); i++ {
		b = appendChunk(b, "MATL", appendDict(appendInts(nil, i), materialKeys(palette[i])...))
	}
	for i, c := range cameras {
		b = appendChunk(b, "rCAM", appendDict(appendInts(nil, i), cameraKeys(c, shift)...))
	}
	return b
}
