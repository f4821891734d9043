package ply

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"

	"karst/vox/mesh/internal/model"
)

// A body is the numbers that follow a header.
type body struct {
	data  []byte
	at    int
	order binary.ByteOrder // nil for text
}

// A row is one vertex, face or the like. Both have a place for each property.
type row struct {
	numbers []float64
	lists   [][]float64
}

var errShort = model.Damaged("the file ends there")

// notANumber matches how C libraries print one that Go does not, as where a scanner saw nothing.
var notANumber = regexp.MustCompile(`(?i)^[-+]?(nan(\(\w*\))?|1\.#\w+)$`)

func (b *body) number(kind scalar) (float64, error) {
	if b.order == nil {
		return b.word()
	}
	if len(b.data)-b.at < kind.bytes {
		return 0, errShort
	}
	var bits uint64
	switch data := b.data[b.at:]; kind.bytes {
	case 1:
		bits = uint64(data[0])
	case 2:
		bits = uint64(b.order.Uint16(data))
	case 4:
		bits = uint64(b.order.Uint32(data))
	default:
		bits = b.order.Uint64(data)
	}
	b.at += kind.bytes
	switch spare := 64 - 8*kind.bytes; {
	case kind.float && kind.bytes == 4:
		return float64(math.Float32frombits(uint32(bits))), nil
	case kind.float:
		return math.Float64frombits(bits), nil
	case kind.signed:
		return float64(int64(bits<<spare) >> spare), nil
	}
	return float64(bits), nil
}

func (b *body) word() (float64, error) {
	for b.at < len(b.data) && b.data[b.at] <= ' ' {
		b.at++
	}
	start := b.at
	for b.at < len(b.data) && b.data[b.at] > ' ' {
		b.at++
	}
	word := b.data[start:b.at]
	v, err := model.ParseNumber(word)
	switch {
	case err == nil:
		return v, nil
	case len(word) == 0:
		return 0, errShort
	case notANumber.Match(word):
		return math.NaN(), nil
	}
	return 0, model.Damaged("%.24q is not a number", word)
}

// each visits an element's rows. A list may have at most longest numbers. An error gets its row's number, from 1.
func (b *body) each(ctx context.Context, e *element, longest int, progress func(float64), visit func(*row) error) error {
	r := &row{numbers: make([]float64, len(e.properties)), lists: make([][]float64, len(e.properties))}
	for i := int64(0); i < e.count && len(e.properties) > 0; i++ {
		if i%4096 == 0 {
			if progress(float64(b.at) / float64(len(b.data)+1)); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		err := b.read(e, r, longest)
		if err == nil {
			err = visit(r)
		}
		if err != nil {
			return fmt.Errorf("%.24s %d of %d: %w", e.name, i+1, e.count, err)
		}
	}
	return nil
}

func (b *body) read(e *element, r *row, longest int) (err error) {
	for i, p := range e.properties {
		if !p.isList() {
			if r.numbers[i], err = b.number(p.kind); err != nil {
				return err
			}
			continue
		}
		length, err := b.number(p.length)
		if err != nil {
			return err
		}
		if !(length >= 0 && length <= float64(min(longest, len(b.data)-b.at))) {
			return model.Damaged("a list cannot have %.0f numbers", length)
		}
		r.lists[i] = r.lists[i][:0]
		for range int(length) {
			v, err := b.number(p.kind)
			if err != nil {
				return err
			}
			r.lists[i] = append(r.lists[i], v)
		}
	}
	return nil
}
