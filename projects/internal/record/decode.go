package record

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"karst/procgen"
	"karst/procgen/script"
	"karst/projects/internal/table"
	"karst/render/look"
	"karst/world"
)

// ErrGenerator is returned for a document with a generator that cannot be made.
var ErrGenerator = errors.New("it uses a generator that this Karst does not have; update Karst to use it")

// maxPlacements is the most that one layer may have.
const maxPlacements = 1 << 20

// maxLayers is the most that a world may have.
const maxLayers = 1 << 20

// maxTunnels is the most that one layer may have.
const maxTunnels = 1 << 16

// maxMaterials is the most that a table may have, air included.
const maxMaterials = 1 << 16

// decode parses a record once, so that all who refer to it share the result. If
// the record is lost or malformed it fails from, the reader that referred to it.
func decode[T any](l *loader, from *reader, id int64, kind table.Kind, parse func(*reader) T) (value T) {
	row, found := l.rows[id]
	if !found || row.Kind != kind {
		from.fail()
		return value
	}
	result, tried := l.decoded[id]
	if !tried {
		r := l.read(row)
		if parsed := parse(r); r.finished() {
			result = parsed
		}
		l.decoded[id] = result
	}
	value, ok := result.(T)
	if !ok {
		from.fail()
	}
	return value
}

// A stack is a world without its sculpts.
type stack struct {
	world  world.World // without its layers
	layers *branch[trackedLayer]
}

func (l *loader) stack(r *reader) *stack {
	s := &stack{layers: new(branch[trackedLayer])}
	s.world.Materials = l.materials.read(l, r, 0)
	s.world.Home, s.world.VoxelMetres = world.Box{Min: r.pos(), Max: r.pos()}, r.double()
	var lit bool
	if len(r.body) > 0 {
		r.flags(&lit)
	}
	// Version 1 refers to each layer, and version 2 to one list of them.
	for len(r.refs) > 1 || len(r.refs) == 1 && !lit {
		if below := l.layers.branch(l, r, r.ref(), 0); below != nil {
			s.layers.branches, s.layers.count = append(s.layers.branches, below), s.layers.count+below.count
		}
	}
	if lit {
		s.world.Lamps = l.lamps.read(l, r, 0)
	}
	if s.layers.count > maxLayers {
		r.fail()
	}
	return s
}

// tableReaders reads each kind of table.
type tableReaders struct {
	layers     *tableReader[trackedLayer]
	materials  *tableReader[world.Material]
	lamps      *tableReader[world.Lamp]
	placements *tableReader[world.Placement]
	tunnels    *tableReader[world.Tunnel]
}

func (l *loader) newTableReaders() tableReaders {
	return tableReaders{
		layers:     newTableReader(kindLayer, maxLayers, l.layer, nil),
		materials:  newTableReader(kindMaterials, maxMaterials, decodeMaterial, equal),
		lamps:      newTableReader(kindLamps, world.MaxLamps, decodeLamp, equal),
		placements: newTableReader(kindPlacements, maxPlacements, l.placement, equal),
		tunnels:    newTableReader(kindTunnels, maxTunnels, decodeTunnel, sameTunnel),
	}
}

func sameTunnel(a, b world.Tunnel) bool {
	return a.Profile == b.Profile && a.Roughness == b.Roughness && a.Seed == b.Seed && slices.Equal(a.Points, b.Points)
}

func sameLayer(a, b world.Layer) bool {
	return a.ID == b.ID && a.Name == b.Name && a.Generator == b.Generator && a.Sculpt == b.Sculpt &&
		keyOf(a.Placements) == keyOf(b.Placements) && keyOf(a.Tunnels) == keyOf(b.Tunnels) &&
		a.Hidden == b.Hidden && a.Locked == b.Locked && a.Solo == b.Solo && a.SoloToggled == b.SoloToggled
}

type trackedLayer struct {
	world.Layer
	track uint64
}

func (l *loader) layer(r *reader) (layer trackedLayer) {
	layer.track = r.number(math.MaxUint64)
	layer.ID, layer.Name = world.LayerID(layer.track), r.text()
	var generated, placed, tunnelled bool
	r.flags(&layer.Hidden, &generated, &placed, &tunnelled, &layer.Locked, &layer.Solo, &layer.SoloToggled)
	if generated {
		layer.Generator = decode(l, r, r.ref(), kindGenerator, l.generator)
	}
	if placed {
		layer.Placements = l.placements.read(l, r, layer.track)
	}
	if tunnelled {
		layer.Tunnels = l.tunnels.read(l, r, layer.track)
	}
	return layer
}

func decodeTunnel(r *reader) world.Tunnel {
	t := world.Tunnel{Profile: world.Profile(r.byte()), Roughness: r.double(), Seed: r.signed()}
	for n := r.count(); n > 0 && !r.failed; n-- {
		t.Points = append(t.Points, world.TunnelPoint{At: r.vector(), Radius: r.double()})
	}
	t.Points = slices.Clip(t.Points)
	return t
}

func (l *loader) generator(r *reader) world.Generator {
	spec := world.GeneratorSpec{
		Name: r.text(), Version: int(r.signed()), Seed: r.signed(),
		Params: map[string]float64{}, Materials: map[string]world.MaterialID{},
	}
	for range r.count() {
		key := r.text()
		spec.Params[key] = r.double()
	}
	for range r.count() {
		role := r.text()
		spec.Materials[role] = world.MaterialID(r.number(math.MaxUint16))
	}
	if len(r.body) > 0 {
		spec.Within, spec.Soft, spec.Mode = world.Box{Min: r.pos(), Max: r.pos()}, int32(r.number(math.MaxInt32)), world.PlaceMode(r.byte())
		spec.Files = map[string]world.File{}
	}
	for len(r.body) > 0 {
		key, source := r.text(), l.source(r.text())
		data := decode(l, r, r.ref(), kindFile, func(r *reader) fileData { return fileData(r.text()) })
		spec.Files[key] = world.File{Source: source, Data: string(data)}
	}
	if !r.finished() {
		return nil
	}
	g, err := generatorOf(spec)
	if err != nil {
		l.err = fmt.Errorf("%w (%q, version %d: %w)", ErrGenerator, spec.Name, spec.Version, err)
		return nil
	}
	return g
}

func generatorOf(spec world.GeneratorSpec) (world.Generator, error) {
	if spec.Name == script.Name {
		return script.Reopen(spec)
	}
	return procgen.New(spec)
}

func decodeMaterial(r *reader) world.Material {
	m := world.Material{
		Name: r.text(), Colour: [3]uint8(r.bytes(3)), Kind: world.MaterialKind(r.byte()), Slot: r.byte(), Flux: r.byte(),
		Roughness: r.single(), Metal: r.single(), Emission: r.single(), Transparency: r.single(), IOR: r.single(),
	}
	if m.Kind&hasTraits != 0 {
		m.Kind, m.Traits = m.Kind&^hasTraits, world.Traits(r.byte())
	}
	return m
}

func (l *loader) placement(r *reader) (p world.Placement) {
	var hasPrefab bool
	r.flags(&hasPrefab, &p.Mirror[0], &p.Mirror[1], &p.Mirror[2], &p.ClearInside)
	p.Mode, p.At, p.Turn, p.Scale = world.PlaceMode(r.byte()), r.pos(), r.vector(), r.double()
	if hasPrefab {
		id := r.ref()
		p.Prefab = decode(l, r, id, kindPrefab, func(r *reader) *world.Prefab {
			prefab := &world.Prefab{Name: r.text(), Source: l.source(r.text())}
			lost := false
			for _, part := range l.parts[id] {
				var ok bool
				prefab.Voxels, ok, _ = l.patched(prefab.Voxels, part)
				lost = lost || !ok
			}
			if lost {
				l.Prefabs = append(l.Prefabs, prefab.Name)
			}
			return prefab
		})
	}
	return p
}

func (l *loader) settings(r *reader) (d Document) {
	if len(r.refs) > 0 {
		d.Budget = decode(l, r, r.ref(), kindBudget, l.budget)
	}
	d.Look = l.look(r)
	for range r.count() {
		if d.Looks == nil {
			d.Looks = map[string]look.Look{}
		}
		name := r.text()
		d.Looks[name] = l.look(r)
	}
	for n := r.count(); n > 0 && !r.failed; n-- {
		d.Cameras = append(d.Cameras, r.camera())
	}
	if p := &d.Playtest; len(r.body) > 0 {
		p.Spawn = r.pos()
		r.flags(&p.HasSpawn)
		p.Height, p.Width, p.Step, p.Extent = int(r.signed()), int(r.signed()), int(r.signed()), int(r.signed())
	}
	for i := 0; i < len(d.Cameras) && len(r.body) > 0; i++ {
		d.Cameras[i].Look = r.text()
	}
	return d
}

func (l *loader) look(r *reader) look.Look {
	result := look.Default()
	for n := r.count(); n > 0 && !r.failed; n-- {
		key, value := r.text(), r.text()
		if result.Set(key, value) != nil && len(l.Settings) < maxNamed && !slices.Contains(l.Settings, key) {
			l.Settings = append(l.Settings, key)
		}
	}
	return result.WithPaths(l.lookFile)
}
