package world

import "slices"

// An input is what one layer contributes to one chunk: a generator or a node.
type input struct {
	generator Generator
	node      *node
}

// A recipe is everything a chunk's cells depend on, bottom first. An empty one gives air.
type recipe []input

func (w *World) recipe(key ChunkKey, into recipe) recipe {
	for i := range w.Layers {
		switch l := &w.Layers[i]; {
		case l.Hidden:
		case l.Generator != nil:
			if !l.Generator.Untouched(key) {
				into = append(into, input{generator: l.Generator})
			}
		default:
			if n := l.Sculpt.node(key); n != nil {
				into = append(into, input{node: n})
			}
		}
	}
	return into
}

// kinds reports whether the recipe has a generator, and whether it has an edit.
func (r recipe) kinds() (generated, edited bool) {
	for _, in := range r {
		generated, edited = generated || in.generator != nil, edited || in.node != nil
	}
	return generated, edited
}

func (r recipe) fingerprint() Fingerprint {
	var all []byte
	for _, in := range r {
		f := in.node.hash()
		if in.generator != nil {
			f = generatorFingerprint(in.generator)
		}
		if f != (Fingerprint{}) {
			all = append(all, f[:]...)
		}
	}
	return fingerprintOf(all)
}

func (w *World) kindsAt(key ChunkKey) (generated, edited bool) {
	var room [4]input
	return w.recipe(key, room[:0]).kinds()
}

// touches reports whether any visible layer may reach a chunk.
func (w *World) touches(key ChunkKey) bool {
	generated, edited := w.kindsAt(key)
	return generated || edited
}

// Origin identifies the generators and edits that a chunk comes from, whatever they are.
func (w *World) Origin(key ChunkKey) Fingerprint { return w.recipe(key, nil).fingerprint() }

// Fingerprint identifies the generators and edits that a chunk comes from. The
// second result says whether the chunk is worth keeping: it has both.
func (w *World) Fingerprint(key ChunkKey) (Fingerprint, bool) {
	r := w.recipe(key, nil)
	if generated, edited := r.kinds(); !generated || !edited || !slices.ContainsFunc(r, func(in input) bool { return in.node.hash() != Fingerprint{} }) {
		return Fingerprint{}, false
	}
	return r.fingerprint(), true
}
