package record

import (
	"errors"
	"fmt"
	"math"

	"karst/procgen/script"
	"karst/projects/internal/table"
	"karst/scene"
	"karst/world"
)

// ErrGenerator is returned for a document with a generator that cannot be made.
var ErrGenerator = errors.New("it uses a generator that this Karst does not have; update Karst to use it")

// ErrKind is returned for a document with a kind of object that is not among [scene.Kinds], or a key or a choice that is not known.
var ErrKind = errors.New("it has a kind of object or a setting that this Karst does not know; update Karst to use it")

// maxLayers is the most that a world may have.
const maxLayers = 1 << 20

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
	lamps  []world.Lamp // in version 1
}

func (l *loader) stack(r *reader) *stack {
	s := new(stack)
	s.world.Materials = l.materials.read(l, r, 0)
	s.world.Home, s.world.VoxelMetres = world.Box{Min: r.pos(), Max: r.pos()}, r.double()
	if l.old != nil {
		l.old.stack(r, s)
	} else {
		s.layers = l.layers.branch(l, r, r.ref(), 0)
	}
	return s
}

// tableReaders reads each kind of table.
type tableReaders struct {
	layers    *tableReader[trackedLayer]
	materials *tableReader[world.Material]
	points    *tableReader[world.TunnelPoint]
	frames    *tableReader[*world.Prefab]
	keys      *tableReader[scene.Key]
	valueKeys *tableReader[scene.ValueKey]
}

func (l *loader) newTableReaders() tableReaders {
	return tableReaders{
		layers:    newTableReader(kindLayer, maxLayers, l.layer, nil),
		materials: newTableReader(kindMaterials, maxMaterials, l.material, equal),
		points:    newTableReader(kindPoints, maxPoints, decodeTiedPoint, equal),
		frames:    newTableReader(kindFrames, scene.MaxFrames, l.frame, equal),
		keys:      newTableReader(kindKeys, scene.MaxFrames, l.key, equal),
		valueKeys: newTableReader(kindValueKeys, scene.MaxFrames, l.valueKey, equal),
	}
}

type trackedLayer struct {
	world.Layer
	track   uint64
	derived bool    // its voxels are not stored
	held    *heldV1 // in version 1, if it holds anything
}

func (l *loader) layer(r *reader) (layer trackedLayer) {
	layer.track = r.number(math.MaxUint64)
	layer.ID, layer.Name = world.LayerID(layer.track), r.text()
	if l.old != nil {
		l.old.layer(r, &layer)
		return layer
	}
	var generated, foreign bool
	r.flags(&layer.Hidden, &generated, &layer.Locked, &layer.Solo, &layer.SoloToggled, &foreign, &layer.derived)
	if layer.Holds = r.text(); generated {
		layer.Generator = decode(l, r, r.ref(), kindGenerator, l.generator)
	}
	if foreign {
		layer.Foreign = r.text()
	}
	if layer.IsWater() && !generated && !layer.derived {
		layer.Basis = r.text()
	} else if layer.Holds != "" && !r.failed && l.kind(r, layer.Holds) != nil && !mayHold(layer.Layer) {
		layer.Holds = ""
		l.Mended++
	}
	return layer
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
	if spec.Mode&hasPose != 0 {
		spec.Mode, spec.Pose = spec.Mode&^hasPose, world.GeneratorPose{Move: r.pos(), Turn: int32(r.number(359))}
		for range r.count() {
			spec.Pins = append(spec.Pins, world.GeneratorPin{Kind: world.PinKind(r.byte()), At: r.pos()})
		}
	}
	for len(r.body) > 0 {
		key, source := r.text(), l.source(r.text())
		data := decode(l, r, r.ref(), kindFile, func(r *reader) fileData { return fileData(r.text()) })
		spec.Files[key] = world.File{Source: source, Data: string(data)}
	}
	if !r.finished() {
		return nil
	}
	g, err := script.GeneratorOf(spec)
	if err != nil {
		l.err = fmt.Errorf("%w (%q, version %d: %w)", ErrGenerator, spec.Name, spec.Version, err)
		return nil
	}
	return g
}

func (l *loader) material(r *reader) world.Material {
	m := world.Material{
		Name: r.text(), Colour: [3]uint8(r.bytes(3)), Kind: world.MaterialKind(r.byte()), Slot: r.byte(), Flux: r.byte(),
		Roughness: r.single(), Metal: r.single(), Emission: r.single(), Transparency: r.single(), IOR: r.single(),
	}
	if m.Kind&hasTraits != 0 {
		m.Kind, m.Traits = m.Kind&^hasTraits, world.Traits(r.byte())
	}
	if m.Kind&hasForeign != 0 {
		m.Kind, m.Foreign = m.Kind&^hasForeign, r.text()
	}
	if m.Kind&hasSubstance != 0 {
		m.Kind, m.Substance = m.Kind&^hasSubstance, min(world.Substance(r.byte()), world.Unphysical)
	}
	var more byte
	if m.Kind&hasMore != 0 {
		m.Kind, more = m.Kind&^hasMore, r.byte()
	}
	if more&hasBlock != 0 {
		m.Block = r.text()
	}
	if more&hasInterior != 0 {
		m.Interior = world.Interior{Kind: min(world.InteriorKind(r.byte()), world.Subsurface), Density: r.single(), Forward: r.single()}
	}
	if more&hasTexture != 0 {
		m.Texture = l.texture(r)
	}
	if more&hasCurrent != 0 {
		c := world.Current{Heading: r.byte(), Speed: r.byte(), Foam: r.byte()}
		c.Falling = c.Speed == fallingSpeed
		m = m.Running(c)
	}
	if more&hasSound != 0 {
		shares := func() [3]float32 { return [3]float32{r.single(), r.single(), r.single()} }
		m.Sound = world.Sound{Own: true, Absorption: shares(), Scattering: shares()}.Clamped()
	}
	if more&hasSway != 0 {
		m.Sway = min(world.Sway(r.byte()), world.AsCloth)
	}
	return m
}
