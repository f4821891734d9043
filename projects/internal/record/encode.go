package record

import (
	"maps"
	"slices"
	"unsafe"

	"karst/world"
)

// stack returns the record of all of a world but its voxels. A stroke leaves it the same.
func (l *Ledger) stack(of *world.World, derived []uint64) *record {
	var w writer
	w.ref(list(l, kindMaterials, of.Materials, l.material))
	layers := make([]*record, len(of.Layers))
	for i, track := range tracks(of) {
		layers[i] = l.layer(track, of.Layers[i], slices.Contains(derived, track))
	}
	w.ref(l.tree(layers))
	w.pos(of.Home.Min)
	w.pos(of.Home.Max)
	w.doubles(of.VoxelMetres)
	return l.put(kindStack, &w)
}

func (l *Ledger) layer(track uint64, layer world.Layer, derived bool) *record {
	var w writer
	w.number(track)
	w.text(layer.Name)
	w.flags(layer.Hidden, layer.Generator != nil, layer.Locked, layer.Solo, layer.SoloToggled, layer.Foreign != "", derived)
	w.text(layer.Holds)
	if layer.Generator != nil {
		w.ref(l.generator(layer.Generator))
	}
	if layer.Foreign != "" {
		w.text(layer.Foreign)
	}
	if layer.IsWater() {
		w.text(layer.Basis)
	}
	return l.put(kindLayer, &w)
}

func (l *Ledger) generator(g world.Generator) *record {
	if r := l.known[g]; r != nil {
		return r
	}
	var w writer
	spec := g.Spec()
	w.text(spec.Name)
	w.signed(int64(spec.Version))
	w.signed(spec.Seed)
	w.count(len(spec.Params))
	for _, key := range slices.Sorted(maps.Keys(spec.Params)) {
		w.text(key)
		w.doubles(spec.Params[key])
	}
	w.count(len(spec.Materials))
	for _, role := range slices.Sorted(maps.Keys(spec.Materials)) {
		w.text(role)
		w.number(uint64(spec.Materials[role]))
	}
	posed := spec.Pose != (world.GeneratorPose{}) || len(spec.Pins) > 0
	if len(spec.Files) > 0 || spec.Within != (world.Box{}) || spec.Soft != 0 || spec.Mode != world.Merge || posed {
		w.pos(spec.Within.Min)
		w.pos(spec.Within.Max)
		w.number(uint64(spec.Soft))
		if posed {
			w.bytes(byte(spec.Mode) | hasPose)
			w.pos(spec.Pose.Move)
			w.number(uint64(spec.Pose.Turn))
			w.count(len(spec.Pins))
			for _, pin := range spec.Pins {
				w.bytes(byte(pin.Kind))
				w.pos(pin.At)
			}
		} else {
			w.bytes(byte(spec.Mode))
		}
		for _, key := range slices.Sorted(maps.Keys(spec.Files)) {
			w.text(key)
			w.text(l.link(&w, spec.Files[key].Source))
			w.ref(l.file(fileData(spec.Files[key].Data)))
		}
	}
	return l.remember(g, l.put(kindGenerator, &w))
}

// hasPose is the bit of a generator's mode that says that its pose and its pins follow.
const hasPose = 1 << 7

// fileData is the contents of a generator's file.
type fileData string

// key identifies the data by its address, which every spec that follows from another shares.
func (d fileData) key() sliceKey[byte] { return sliceKey[byte]{unsafe.StringData(string(d)), len(d)} }

func (l *Ledger) file(d fileData) *record {
	if r := l.known[d.key()]; r != nil {
		return r
	}
	var w writer
	w.text(string(d))
	return l.remember(d.key(), l.put(kindFile, &w))
}

// The bits of a material's kind that say which optional fields follow.
const (
	hasTraits    = 1 << 7
	hasForeign   = 1 << 6
	hasSubstance = 1 << 5
	hasMore      = 1 << 4
)

// The bits of the byte that follows if the kind has hasMore. Their fields come in this order.
const (
	hasBlock = 1 << iota
	hasInterior
	hasTexture
	hasCurrent
	hasSound
	hasSway
)

// fallingSpeed stands for falling water in the place of a current's speed.
const fallingSpeed = 255

func (l *Ledger) material(w *writer, m world.Material) {
	follows := hasTraits*min(byte(m.Traits), 1) | hasForeign*byte(min(len(m.Foreign), 1)) | hasSubstance*min(byte(m.Substance), 1)
	more := hasBlock*byte(min(len(m.Block), 1)) | hasInterior*min(byte(m.Interior.Kind), 1) | hasTexture*min(byte(m.Texture.Pattern), 1)
	if m.Runs() {
		more |= hasCurrent
	}
	if m.Sound.Own {
		more |= hasSound
	}
	more |= hasSway * min(byte(m.Sway), 1)
	follows |= hasMore * min(more, 1)
	w.text(m.Name)
	w.bytes(m.Colour[0], m.Colour[1], m.Colour[2], byte(m.Kind)|follows, m.Slot, m.Flux)
	w.singles(m.Roughness, m.Metal, m.Emission, m.Transparency, m.IOR)
	if m.Traits != 0 {
		w.bytes(byte(m.Traits))
	}
	if m.Foreign != "" {
		w.text(m.Foreign)
	}
	if m.Substance != world.Automatic {
		w.bytes(byte(m.Substance))
	}
	if more != 0 {
		w.bytes(more)
	}
	if more&hasBlock != 0 {
		w.text(m.Block)
	}
	if more&hasInterior != 0 {
		w.bytes(byte(m.Interior.Kind))
		w.singles(m.Interior.Density, m.Interior.Forward)
	}
	if more&hasTexture != 0 {
		l.texture(w, m.Texture)
	}
	if c := m.Current; c.Falling {
		w.bytes(0, fallingSpeed, 0)
	} else if m.Runs() {
		w.bytes(c.Heading, c.Speed, c.Foam)
	}
	if m.Sound.Own {
		w.singles(m.Sound.Absorption[:]...)
		w.singles(m.Sound.Scattering[:]...)
	}
	if more&hasSway != 0 {
		w.bytes(byte(m.Sway))
	}
}
