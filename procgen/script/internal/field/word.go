package field

// A Word is the values at 4x4x4 points, in the order of the bits of a mask's word.
type Word [64]Num

const layer = 16 // points at one height

// Word returns the values at the points that are step apart from first. They last until the next call.
func (r *Reader) Word(t Tape, first [3]Num, step, slack Num) *Word {
	r.Work += len(t.code)
	r.Wide += len(t.code)
	r.words = sized(r.words, len(t.code))
	for i := range t.code {
		in, word := &t.code[i], &r.words[i]
		out := word[:]
		if in.flat {
			out = word[:layer]
		}
		switch in.op {
		case opX, opY, opZ:
			axis := in.op - opX
			for j := range out {
				out[j] = first[axis] + Num(j>>(2*axis)&3)*step
			}
		case opSlack:
			fill(out, slack)
		default:
			in.run(out, &r.words[in.in[0]], &r.words[in.in[1]], &r.words[in.in[2]])
		}
		if in.flat {
			copy(word[layer:], word[:layer])
			copy(word[2*layer:], word[:2*layer])
		}
	}
	return &r.words[len(t.code)-1]
}

func fill(out []Num, n Num) {
	for j := range out {
		out[j] = n
	}
}

// run is apply for many points, with the choice of a common operation taken out of the loop.
func (in *instruction) run(out []Num, a, b, c *Word) {
	out = out[:min(len(out), len(a))]
	switch k := in.k; in.op {
	case opConst:
		fill(out, k)
	case opAddK:
		for j := range out {
			out[j] = a[j].Plus(k)
		}
	case opMulK:
		for j := range out {
			out[j] = a[j].Times(k)
		}
	case opAdd:
		for j := range out {
			out[j] = a[j].Plus(b[j])
		}
	case opSub:
		for j := range out {
			out[j] = a[j].Plus(-b[j])
		}
	case opMul:
		for j := range out {
			out[j] = a[j].Times(b[j])
		}
	case opDiv:
		for j := range out {
			out[j] = a[j].Over(b[j])
		}
	case opSquare:
		for j := range out {
			out[j] = a[j].Times(a[j])
		}
	case opSqrt:
		for j := range out {
			out[j] = a[j].Sqrt()
		}
	case opMin:
		for j := range out {
			out[j] = min(a[j], b[j])
		}
	case opMax:
		for j := range out {
			out[j] = max(a[j], b[j])
		}
	case opSelect:
		for j := range out {
			high := (-a[j]) >> 63
			out[j] = b[j]&^high | c[j]&high
		}
	case opNoise:
		l := newLattice(k)
		for j := range out {
			out[j] = l.at(a[j], b[j], c[j])
		}
	default:
		for j := range out {
			out[j] = in.op.apply(a[j], b[j], c[j], k)
		}
	}
}
