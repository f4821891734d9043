package scene

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"karst/scene/water"
	"karst/world"
	"karst/world/layers"
)

// WaterLayer is the [world.Layer.Holds] of the one layer that has the running water. No object names it as its layer.
const WaterLayer = world.HoldsWater

// HasWater reports whether [Document.WithWater] may have anything to do. It is always quick.
func (d *Document) HasWater() bool {
	return d.Objects.Count(Spring)+d.Objects.Count(River) > 0 || slices.ContainsFunc(d.World.Layers, world.Layer.IsWater)
}

// WithWater returns the document with the water of its springs and rivers up to date, or d itself if it is.
// The water depends only on what the document holds now, so whatever its layer held before is replaced, unless that is locked.
// The layer says which chunks it depends on, and nothing is solved unless one of those, or a source, has changed.
// store, which spares making chunks again, and progress may be nil. With an error it returns d.
func (d *Document) WithWater(ctx context.Context, store *world.Store, progress func(done float64)) (*Document, error) {
	if !d.HasWater() {
		return d, nil
	}
	layer, had := d.waterLayer()
	if layer.Locked {
		return d, nil
	}
	dry := layers.EndSolo(d.World).WithoutWater()
	in, err := d.waterSources(dry)
	if err != nil {
		return d, err
	}
	w := d.World
	if len(in.springs)+len(in.rivers) == 0 {
		for _, l := range slices.Backward(w.Layers) {
			if l.IsWater() {
				w = layers.Remove(w, l.ID)
			}
		}
		return d.WithWorld(w), nil
	}
	if basis := basisOf(layer); !had || basis.Sum != in.sum(basis.Read, layer.Sculpt) {
		if layer, err = in.solve(ctx, store, layer, progress); err != nil {
			return d, err
		}
	}
	if top := len(w.Layers) - 1; had && w.Layers[top] == layer && len(dry.Layers) == top && len(in.dry.Materials) == len(w.Materials) {
		return d, nil
	}
	w = w.WithoutWater().WithMaterials(in.dry.Materials)
	if !had {
		layer.Name, layer.Holds = "Running water", WaterLayer
		return d.WithWorld(w.Push(layer)), nil
	}
	return d.WithWorld(w.WithLayers(append(w.Layers, layer))), nil
}

// waterLayer returns the lowest, as a copy of it lies above.
func (d *Document) waterLayer() (world.Layer, bool) {
	if i := slices.IndexFunc(d.World.Layers, world.Layer.IsWater); i >= 0 {
		return d.World.Layers[i], true
	}
	return world.Layer{}, false
}

// WithoutSprings returns the document with their water left as it lies, until [Document.WithWater] takes that away.
func (d *Document) WithoutSprings() *Document { return d.without(Spring) }

// DriedUp returns the document with no springs, and with its rivers as dry beds. It is for when their water has been baked or deleted.
func (d *Document) DriedUp(ctx context.Context) (*Document, error) {
	all := d.WithoutSprings().Objects
	for o := range d.Objects.OfKind(River) {
		dry := *all.Get(o.ID)
		if err := dry.Set("filled", "false"); err != nil {
			return d, err
		}
		all = all.With(dry)
	}
	return d.WithObjects(ctx, all, nil)
}

// waterInput is all that the water follows from.
type waterInput struct {
	dry *world.World
	water.Sources
	springs, rivers []ID
}

// PlainWater is the water of a world that has none of its own.
var PlainWater = world.Material{Name: "Water", Colour: [3]uint8{96, 170, 190}, Kind: world.Glass, Roughness: 0.02, Transparency: 0.85, IOR: 1.33, Traits: world.Water}

// fallOff is the voxels that water is seen to fall beneath a world with an end.
const fallOff = 32

func (d *Document) waterSources(dry *world.World) (*waterInput, error) {
	in := &waterInput{dry: dry}
	for _, k := range []*Kind{Spring, River} {
		for _, o := range slices.SortedFunc(d.Objects.OfKind(k), func(a, b *Object) int { return cmp.Compare(a.ID, b.ID) }) {
			p := d.Objects.Place(o)
			if !d.flows(p, dry) {
				continue
			}
			material, err := in.waterOf(world.MaterialID(p.Get("water").Number()))
			if err != nil {
				return nil, err
			}
			if !Flows(d.Globe(), p) {
				continue
			}
			if spring := springOf(p, material); k == Spring {
				in.Springs, in.springs = append(in.Springs, spring), append(in.springs, o.ID)
			} else {
				in.Rivers, in.rivers = append(in.Rivers, water.River{Bed: RiverOf(p), RunsOn: p.Get("onward").On(), Onward: spring}), append(in.rivers, o.ID)
			}
		}
	}
	if in.Bottom = -world.Limit / 2; len(in.springs)+len(in.rivers) > 0 && !dry.Endless() {
		in.Bottom = dry.Region().Min[2] - fallOff
	}
	return in, nil
}

// flows reports whether a spring or a river has water.
func (d *Document) flows(p Placed, dry *world.World) bool {
	const edge = world.Limit / 2 // beyond which its reach could overflow
	if p.Kind == Spring {
		return p.Shown && world.Cube(world.Pos{}, 0).Grow(edge).Contains(world.PosAt(p.InWorld.At))
	}
	i := dry.LayerIndex(p.Layer)
	return p.Shown && p.Get("filled").On() && i >= 0 && !dry.Layers[i].Hidden
}

// waterOf returns the still form of a material if that is a liquid, or else the first that is, which it adds if need be.
func (in *waterInput) waterOf(id world.MaterialID) (world.MaterialID, error) {
	table := in.dry.Materials
	m := table.At(id)
	if !m.Liquid() {
		m = PlainWater
		if first := slices.IndexFunc(table, world.Material.Liquid); first > 0 {
			m = table[first]
		}
	}
	table, id, err := table.Intern(m.Still())
	in.dry = in.dry.WithMaterials(table)
	return id, err
}

// solve returns the layer with the water that the input makes. The input gains that water's materials.
func (in *waterInput) solve(ctx context.Context, store *world.Store, l world.Layer, progress func(float64)) (world.Layer, error) {
	view := world.View{World: in.dry, Store: store}
	if store == nil {
		view = world.NewView(in.dry)
	}
	found, err := water.Solve(ctx, view, in.Sources, progress)
	if err = cmp.Or(err, in.dry.Err()); err != nil {
		return l, fmt.Errorf("the water cannot be worked out: %w", err)
	}
	// What is the same keeps its pointers, so that it is not drawn or saved again.
	voxels := l.Sculpt
	for chunk := range found.Voxels.ChangedSince(l.Sculpt) {
		key := world.ChunkKey{Pos: chunk}
		old := l.Sculpt.Patch(key)
		if fresh := old.Spliced(found.Voxels.Patch(key), world.Cube(world.Pos{}, world.ChunkSize)); fresh != old {
			voxels = voxels.With(chunk, fresh)
		}
	}
	in.dry = in.dry.WithMaterials(found.Materials)
	basis := waterBasis{Sum: in.sum(found.Read, voxels), Read: found.Read, Mists: found.Mists, Outcomes: map[string]water.Outcome{}}
	outcomes := slices.Concat(found.Springs, found.Rivers)
	for i, id := range slices.Concat(in.springs, in.rivers) {
		basis.Outcomes[id.String()] = outcomes[i]
	}
	l.Sculpt, l.Basis = voxels, basis.text()
	return l, ctx.Err()
}

// sum identifies the input within some chunks, together with the water that it is taken to make.
func (in *waterInput) sum(read []world.Pos, voxels world.Sculpt) string {
	h := xxh3.New()
	fmt.Fprintln(h, water.Version, math.Float64bits(in.dry.VoxelMetres), in.Sources, in.springs, in.rivers)
	stills := in.dry.Materials.Stills()
	for id, m := range in.dry.Materials {
		if sort := water.SortOf(m); sort != water.Rock && id > 0 {
			fmt.Fprintln(h, id, sort, stills[id], m.Current)
		}
	}
	add := func(w *world.World, chunk world.Pos) {
		from := w.Origin(world.ChunkKey{Pos: chunk})
		_ = binary.Write(h, binary.LittleEndian, chunk) // a hash takes all
		_, _ = h.Write(from[:])
	}
	for _, chunk := range read {
		add(in.dry, chunk)
	}
	own := &world.World{Layers: []world.Layer{{Sculpt: voxels}}}
	for _, chunk := range slices.SortedFunc(voxels.Chunks(), func(a, b world.Pos) int { return slices.Compare(a[:], b[:]) }) {
		add(own, chunk)
	}
	return fmt.Sprintf("%x", h.Sum128().Bytes())
}
