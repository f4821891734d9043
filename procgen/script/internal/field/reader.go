package field

import "slices"

// A Reader reads tapes. It holds working memory, so it is for one goroutine. The zero Reader works.
type Reader struct {
	// Work counts instructions done over a box or a word. It is the same on every machine.
	Work int
	// Wide is the part of Work that was done over words.
	Wide int

	spans  []Span
	same   []int32 // the instruction that gives each one's value within the box
	moved  []int32 // one more than its index in the narrowed tape, or 0 if it is not needed
	values []Num
	words  []Word
}

func sized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// At returns the value at one point, with no slack.
func (r *Reader) At(t Tape, p [3]Num) Num {
	r.values = sized(r.values, len(t.code))
	v := r.values
	for i := range t.code {
		if in := &t.code[i]; in.op >= opX && in.op <= opZ {
			v[i] = p[in.op-opX]
		} else {
			v[i] = in.op.apply(v[in.in[0]], v[in.in[1]], v[in.in[2]], in.k)
		}
	}
	return v[len(v)-1]
}

// Span returns a span that holds the value at every point of a box.
func (r *Reader) Span(t Tape, box Box, slack Span) Span {
	r.Work += len(t.code)
	r.spans, r.same = sized(r.spans, len(t.code)), sized(r.same, len(t.code))
	spans, same := r.spans, r.same
	for i := range t.code {
		in := &t.code[i]
		same[i] = int32(i)
		switch in.op {
		case opX, opY, opZ:
			spans[i] = box[in.op-opX]
		case opSlack:
			spans[i] = slack
		default:
			if winner := r.winner(in); winner >= 0 {
				same[i], spans[i] = same[winner], spans[winner]
			} else {
				spans[i] = in.op.bound(spans[in.in[0]], spans[in.in[1]], spans[in.in[2]], in.k)
			}
		}
	}
	return spans[len(spans)-1]
}

// winner returns the operand that an instruction passes on all over the box, or -1.
func (r *Reader) winner(in *instruction) int32 {
	a, b := r.spans[in.in[0]], r.spans[in.in[1]]
	switch in.op {
	case opAdd, opSub:
		if b == (Span{}) {
			return in.in[0]
		}
	case opMax:
		a, b = b, a
		fallthrough
	case opMin:
		if a.Hi <= b.Lo {
			return in.in[0]
		} else if b.Hi <= a.Lo {
			return in.in[1]
		}
	case opSelect:
		if a.Hi <= 0 || r.same[in.in[1]] == r.same[in.in[2]] {
			return in.in[1]
		} else if a.Lo > 0 {
			return in.in[2]
		}
	}
	return -1
}

// Narrow returns a shorter tape that gives the same values within a box, and their span. It reuses the memory of room.
func (r *Reader) Narrow(t Tape, box Box, slack Span, room Tape) (Tape, Span) {
	span, code := r.Span(t, box, slack), room.code[:0]
	if span.Lo == span.Hi {
		return Tape{append(code, instruction{flat: true, k: span.Lo})}, span
	}
	last := r.same[len(t.code)-1]
	r.moved = sized(r.moved, int(last)+1)
	clear(r.moved)
	r.moved[last] = 1
	for i := last; i >= 0; i-- {
		if in := &t.code[i]; r.moved[i] != 0 && r.spans[i].Lo != r.spans[i].Hi {
			for _, operand := range in.in[:in.op.operands()] {
				r.moved[r.same[operand]] = 1
			}
		}
	}
	for i, needed := range r.moved {
		if needed == 0 {
			continue
		}
		in := t.code[i]
		if r.spans[i].Lo == r.spans[i].Hi {
			in = instruction{k: r.spans[i].Lo}
		}
		in.flat = in.op != opZ
		for j := range in.op.operands() {
			in.in[j] = r.moved[r.same[in.in[j]]] - 1
			in.flat = in.flat && code[in.in[j]].flat
		}
		code = append(code, in)
		r.moved[i] = int32(len(code))
	}
	return Tape{code}, span
}
