// Package ply reads Stanford PLY files, in text or in either byte order, as a mesh or a cloud of points.
package ply

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"karst/vox/internal/format"
	"karst/vox/mesh/internal/model"
)

// The limits of a header.
const (
	maxHeaderBytes = 1 << 20
	maxProperties  = 1024 // of all elements together
)

// A scalar is a type of number.
type scalar struct {
	bytes         int
	signed, float bool
}

var scalars = map[string]scalar{
	"char": {1, true, false}, "int8": {1, true, false}, "uchar": {1, false, false}, "uint8": {1, false, false},
	"short": {2, true, false}, "int16": {2, true, false}, "ushort": {2, false, false}, "uint16": {2, false, false},
	"int": {4, true, false}, "int32": {4, true, false}, "uint": {4, false, false}, "uint32": {4, false, false},
	"int64": {8, true, false}, "uint64": {8, false, false},
	"float": {4, true, true}, "float32": {4, true, true}, "double": {8, true, true}, "float64": {8, true, true},
}

type property struct {
	name   string // in lower case
	kind   scalar
	length scalar // of a list; zero for one number
}

func (p property) isList() bool { return p.length.bytes > 0 }

type element struct {
	name       string
	count      int64
	properties []property
}

// find returns the place of the first of some properties that the element has, or -1.
func (e *element) find(list bool, names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(e.properties, func(p property) bool { return p.name == name && p.isList() == list }); i >= 0 {
			return i
		}
	}
	return -1
}

type header struct {
	order    binary.ByteOrder // nil for text
	elements []element
	textures []string
}

var orders = map[string]binary.ByteOrder{"ascii": nil, "binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian}

// readHeader also returns what follows the header.
func readHeader(data []byte) (h header, body []byte, err error) {
	if !bytes.EqualFold(data[:min(len(data), 3)], []byte("ply")) {
		return h, nil, model.Damaged(`it does not begin with "ply"`)
	}
	// The first line says how lines end, as binary data may begin with a line feed too.
	end, properties, hasFormat := []byte("\n"), 0, false
	if bytes.HasPrefix(data[3:], []byte("\r")) && !bytes.HasPrefix(data[3:], []byte("\r\n")) {
		end = []byte("\r")
	}
	for body = data; len(body) > 0; {
		var line []byte
		line, body, _ = bytes.Cut(body, end)
		if len(data)-len(body) > maxHeaderBytes || properties > maxProperties {
			return h, nil, format.OverLimit("its header is over %d MB or %d properties, or has no end", maxHeaderBytes>>20, maxProperties)
		}
		switch words := strings.Fields(string(line)); {
		case len(words) == 0:
		case words[0] == "end_header" && hasFormat:
			return h, body, h.checkLength(len(body))
		case words[0] == "end_header":
			return h, nil, model.Damaged("its header names no format")
		case words[0] == "format" && len(words) > 1:
			if h.order, hasFormat = orders[words[1]]; !hasFormat {
				return h, nil, model.Unsupported("its format is %.40q, and only ascii and the two binary ones can be read", words[1])
			}
		case words[0] == "comment" && len(words) > 2 && strings.EqualFold(words[1], "TextureFile"):
			h.textures = append(h.textures, strings.Join(words[2:], " "))
		case words[0] == "element":
			count, err := strconv.ParseInt(words[len(words)-1], 10, 64)
			if len(words) != 3 || err != nil || count < 0 {
				return h, nil, model.Damaged("%.60q does not name and count an element", bytes.TrimSpace(line))
			}
			h.elements = append(h.elements, element{name: strings.ToLower(words[1]), count: count})
		case words[0] == "property":
			p, sound := readProperty(words[1:])
			if !sound || len(h.elements) == 0 {
				return h, nil, model.Damaged("%.60q is no property of an element", bytes.TrimSpace(line))
			}
			e := &h.elements[len(h.elements)-1]
			e.properties, properties = append(e.properties, p), properties+1
		}
	}
	return h, nil, model.Damaged("it ends within its header")
}

func readProperty(words []string) (p property, sound bool) {
	if len(words) > 3 && words[0] == "list" {
		if p.length = scalars[words[1]]; !p.isList() {
			return p, false
		}
		words = words[2:]
	}
	if len(words) < 2 {
		return p, false
	}
	p.kind, sound = scalars[words[0]]
	p.name = strings.ToLower(strings.Join(words[1:], " "))
	return p, sound
}

// checkLength refuses counts that so many bytes cannot hold, before anything is made for them.
func (h *header) checkLength(bytes int) error {
	left := int64(bytes) + 1 // the last number of a text needs no space after it
	for _, e := range h.elements {
		var least int64
		for _, p := range e.properties {
			switch {
			case h.order == nil:
				least += 2
			case p.isList():
				least += int64(p.length.bytes)
			default:
				least += int64(p.kind.bytes)
			}
		}
		if least > 0 && e.count > left/least {
			return model.Damaged("it lists %d of %.24q, and is too short to hold them", e.count, e.name)
		}
		left -= e.count * least
	}
	return nil
}
