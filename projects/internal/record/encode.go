package record

import (
	"maps"
	"slices"
	"unsafe"

	"karst/render/budget"
	"karst/render/look"
	"karst/world"
)

// stack returns the record of all of a world but its voxels. A stroke leaves it the same.
func (l *Ledger) stack(of *world.World) *record {
	var w writer
	w.ref(list(l, kindMaterials, of.Materials, encodeMaterial))
	layers := make([]*record, len(of.Layers))
	for i, track := range tracks(of) {
		layers[i] = l.layer(track, of.Layers[i])
	}
	w.ref(l.tree(layers))
	w.pos(of.Home.Min)
	w.pos(of.Home.Max)
	w.doubles(of.VoxelMetres)
	if len(of.Lamps) > 0 {
		w.flags(true)
		w.ref(list(l, kindLamps, of.Lamps, encodeLamp))
	}
	return l.put(kindStack, &w)
}

func (l *Ledger) layer(track uint64, layer world.Layer) *record {
	var w writer
	w.number(track)
	w.text(layer.Name)
	w.flags(layer.Hidden, layer.Generator != nil, len(layer.Placements) > 0, len(layer.Tunnels) > 0, layer.Locked, layer.Solo, layer.SoloToggled)
	if layer.Generator != nil {
		w.ref(l.generator(layer.Generator))
	}
	if len(layer.Placements) > 0 {
		w.ref(list(l, kindPlacements, layer.Placements, l.encodePlacement))
	}
	if len(layer.Tunnels) > 0 {
		w.ref(list(l, kindTunnels, layer.Tunnels, encodeTunnel))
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
	if len(spec.Files) > 0 || spec.Within != (world.Box{}) || spec.Soft != 0 || spec.Mode != world.Merge {
		w.pos(spec.Within.Min)
		w.pos(spec.Within.Max)
		w.number(uint64(spec.Soft))
		w.bytes(byte(spec.Mode))
		for _, key := range slices.Sorted(maps.Keys(spec.Files)) {
			w.text(key)
			w.text(l.link(&w, spec.Files[key].Source))
			w.ref(l.file(fileData(spec.Files[key].Data)))
		}
	}
	return l.remember(g, l.put(kindGenerator, &w))
}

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

// hasTraits is the bit of a material's kind that says a byte of traits follows.
const hasTraits = 1 << 7

func encodeMaterial(w *writer, m world.Material) {
	w.text(m.Name)
	w.bytes(m.Colour[0], m.Colour[1], m.Colour[2], byte(m.Kind)|hasTraits*min(byte(m.Traits), 1), m.Slot, m.Flux)
	w.singles(m.Roughness, m.Metal, m.Emission, m.Transparency, m.IOR)
	if m.Traits != 0 {
		w.bytes(byte(m.Traits))
	}
}

func (l *Ledger) encodePlacement(w *writer, p world.Placement) {
	w.flags(p.Prefab != nil, p.Mirror[0], p.Mirror[1], p.Mirror[2], p.ClearInside)
	w.bytes(byte(p.Mode))
	w.pos(p.At)
	w.doubles(p.Turn[0], p.Turn[1], p.Turn[2], p.Scale)
	if p.Prefab != nil {
		w.ref(l.prefab(p.Prefab))
	}
}

func encodeTunnel(w *writer, t world.Tunnel) {
	w.bytes(byte(t.Profile))
	w.doubles(t.Roughness)
	w.signed(t.Seed)
	w.count(len(t.Points))
	for _, p := range t.Points {
		w.doubles(p.At[0], p.At[1], p.At[2], p.Radius)
	}
}

func (l *Ledger) prefab(p *world.Prefab) *record {
	if r := l.known[p]; r != nil {
		return r
	}
	var w writer
	w.text(p.Name)
	w.text(l.link(&w, p.Source))
	r := l.put(kindPrefab, &w)
	r.parts = l.diff(kindPart, r.ID, 0, world.Sculpt{}, p.Voxels, nil)
	return l.remember(p, r)
}

func (l *Ledger) encodeSettings(d Document) *writer {
	w := new(writer)
	if !d.Budget.Equal(budget.Budget{}) {
		w.ref(l.budget(d.Budget))
	}
	l.look(w, d.Look)
	w.count(len(d.Looks))
	for _, name := range slices.Sorted(maps.Keys(d.Looks)) {
		w.text(name)
		l.look(w, d.Looks[name])
	}
	w.count(len(d.Cameras))
	for _, c := range d.Cameras {
		w.camera(c)
	}
	carried := slices.ContainsFunc(d.Cameras, func(c world.Camera) bool { return c.Look != "" })
	if p := d.Playtest; p != (Playtest{}) || carried {
		w.pos(p.Spawn)
		w.flags(p.HasSpawn)
		for _, n := range []int{p.Height, p.Width, p.Step, p.Extent} {
			w.signed(int64(n))
		}
	}
	if carried {
		for _, c := range d.Cameras {
			w.text(c.Look)
		}
	}
	return w
}

// look writes settings by key, so that adding one needs no new format.
func (l *Ledger) look(w *writer, of look.Look) {
	of = of.WithPaths(func(path string) string { return l.link(w, path) })
	w.count(len(look.Settings))
	for _, s := range look.Settings {
		w.text(s.Key)
		w.text(s.Text(&of))
	}
}
