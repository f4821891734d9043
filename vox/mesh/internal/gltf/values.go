package gltf

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net/url"
	"sort"
	"strings"

	"karst/vox/mesh/internal/model"
)

// mostElements keeps the product of a count and a stride far within 64 bits.
const mostElements = 1 << 32

// fetch returns what a URI stands for: its own data, or a file. Nothing is taken from a network.
func (r *reader) fetch(uri string) ([]byte, error) {
	if strings.HasPrefix(uri, "data:") {
		_, encoded, ok := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if !ok || err != nil {
			return nil, errors.New("its data is not base64")
		}
		return data, nil
	}
	uri = strings.TrimPrefix(uri, "file://")
	if strings.Contains(uri, "://") {
		return nil, errors.New("it is an address, and only files are read")
	}
	if name, err := url.PathUnescape(uri); err == nil {
		uri = name
	}
	return r.Files(uri)
}

func (r *reader) buffer(i int) ([]byte, error) {
	if data, ok := r.buffers[i]; ok {
		return data, nil
	}
	b, err := element(r.Buffers, i, "buffer")
	if err != nil {
		return nil, err
	}
	data := r.embedded
	if b.URI != "" {
		if data, err = r.fetch(b.URI); err != nil {
			return nil, fmt.Errorf("cannot read %.80q: %w", b.URI, err)
		}
	}
	r.buffers[i] = data
	return data, nil
}

func (r *reader) view(i int) (data []byte, stride int64, err error) {
	v, err := element(r.BufferViews, i, "buffer view")
	if err == nil {
		data, err = r.buffer(v.Buffer)
	}
	if err != nil {
		return nil, 0, err
	}
	if size := int64(len(data)); v.ByteOffset < 0 || v.ByteLength < 0 || v.ByteLength > size-v.ByteOffset {
		return nil, 0, model.Damaged("buffer view %d is %d bytes from %d, in a buffer of %d", i, v.ByteLength, v.ByteOffset, size)
	}
	return data[v.ByteOffset:][:v.ByteLength], v.ByteStride, nil
}

// values reads an accessor in place, so that primitives which share a large one pay only for what they use.
type values struct {
	data          []byte // nil for all zeros
	count, stride int64
	width         int
	kind          component
	normalized    bool
	where, with   *values // the sparse replacements
}

var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// values opens an accessor whose elements must have from least to most numbers.
func (r *reader) values(i, least, most int) (*values, error) {
	a, err := element(r.Accessors, i, "accessor")
	if err != nil {
		return nil, err
	}
	width := widths[a.Type]
	if width < least || width > most {
		return nil, model.Damaged("accessor %d cannot be a %.12q where it is used", i, a.Type)
	}
	v, err := r.open(*a, width)
	if s := a.Sparse; s != nil && err == nil {
		where, with := s.Indices, s.Values
		where.Count, with.Count, with.ComponentType, with.Normalized = s.Count, s.Count, a.ComponentType, a.Normalized
		if v.where, err = r.open(where, 1); err == nil {
			v.with, err = r.open(with, width)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", i, err)
	}
	return v, nil
}

func (r *reader) open(a accessor, width int) (*values, error) {
	size := a.ComponentType.bytes() * int64(width)
	v := &values{count: a.Count, stride: size, width: width, kind: a.ComponentType, normalized: a.Normalized}
	switch {
	case size == 0:
		return nil, model.Damaged("there is no type of number %d", a.ComponentType)
	case a.Count < 1 || a.Count > mostElements:
		return nil, model.Damaged("it cannot have %d elements", a.Count)
	case a.BufferView == nil:
		return v, nil
	}
	data, stride, err := r.view(*a.BufferView)
	if err != nil {
		return nil, err
	}
	const longestStride = 252
	if stride != 0 {
		if v.stride = stride; stride < size || stride > longestStride {
			return nil, model.Damaged("elements of %d bytes cannot be %d apart", size, stride)
		}
	}
	if a.ByteOffset < 0 || (a.Count-1)*v.stride+size > int64(len(data))-a.ByteOffset {
		return nil, model.Damaged("%d elements from byte %d do not fit in %d bytes", a.Count, a.ByteOffset, len(data))
	}
	v.data = data[a.ByteOffset:]
	return v, nil
}

// at returns an element. A fourth number that it lacks is 1, as a point's and a colour's are.
func (v *values) at(i int64) [4]float64 {
	element := [4]float64{3: 1}
	v.fill(element[:v.width], i)
	return element
}

// fill reads all the numbers of an element.
func (v *values) fill(element []float64, i int64) {
	if v.where != nil {
		j := int64(sort.Search(int(v.where.count), func(j int) bool { return v.where.at(int64(j))[0] >= float64(i) }))
		if j < v.where.count && v.where.at(j)[0] == float64(i) {
			v, i = v.with, j
		}
	}
	if v.data == nil {
		clear(element)
		return
	}
	for n := range element {
		number, full := v.kind.read(v.data[i*v.stride+int64(n)*v.kind.bytes():])
		if element[n] = number; v.normalized {
			element[n] = max(number/full, -1)
		}
	}
}

// read returns a number, and the one that stands for 1 if it is normalised.
func (c component) read(data []byte) (number, full float64) {
	switch c {
	case int8Type:
		return float64(int8(data[0])), math.MaxInt8
	case uint8Type:
		return float64(data[0]), math.MaxUint8
	case int16Type:
		return float64(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case uint16Type:
		return float64(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case uint32Type:
		return float64(binary.LittleEndian.Uint32(data)), math.MaxUint32
	}
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data))), 1
}
