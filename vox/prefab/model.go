package prefab

import (
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/classes"
	"karst/scene/property"
	"karst/vox"
	"karst/vox/prefab/internal/builtin"
	"karst/world"
)

// BuiltinPrefix begins the Source of each built-in model.
const BuiltinPrefix = "builtin:"

// IsFile reports whether a model's Source is a path. It may also be empty, or name a built-in model.
func IsFile(source string) bool { return source != "" && !strings.HasPrefix(source, BuiltinPrefix) }

// A Model is a prefab that belongs to no world. It never changes: a new version
// of its file is a new Model, so the pointer can key a cache of thumbnails.
type Model struct {
	Name      string
	Source    string          // an absolute path, or BuiltinPrefix and a name
	Materials world.Materials // only those it uses, after air
	Voxels    world.Sculpt    // its anchor is at the origin
	Count     int64           // solid voxels
	Bounds    world.Box
	// Parts are the lights and other objects that each copy comes with. Their poses are within the copy's.
	Parts []scene.Object
	// Nested are the prefabs and arrays that a copy comes with, and Body is the model without them, or nil if there are none.
	// Voxels has them all, for whatever takes no objects.
	Nested []Nested
	Body   *Model
	// Pieces, if set, has the same voxels as objects about the anchor, and one copy is put down as those.
	Pieces *vox.File
	// Spacing is the voxels from copy to copy at which it joins up in an array, if that is not its length.
	Spacing float64
	// Backed says that its back goes against a wall, as a ladder's does.
	Backed bool
	// Own says that Karst made it, so that its traits and parts are known. Another program's .vox says nothing of either.
	Own bool
}

var builtins = sync.OnceValue(func() (models []*Model) {
	for _, d := range builtin.Designs {
		materials, voxels := d.Build()
		m := newModel(d.Name, BuiltinPrefix+strings.ReplaceAll(strings.ToLower(d.Name), " ", "-"), materials, voxels)
		for _, lamp := range builtin.Lamps[d.Name] {
			light := scene.NewLight(lamp)
			light.ID = scene.DerivedID(lamp.Name)
			m.Parts = append(m.Parts, light)
		}
		if box, climbed := builtin.Climbs[d.Name]; climbed {
			m.Parts = append(m.Parts, ladderIn(box))
		}
		m.Own, m.Spacing, m.Backed, models = true, builtin.Spacings[d.Name], builtin.Backed[d.Name], append(models, m)
	}
	return models
})

// ladderIn returns the volume in which the playtest's body climbs.
func ladderIn(box world.Box) scene.Object {
	o := scene.Volume.New(mgl64.Vec3(box.Min.Add(box.Max).Point()).Mul(0.5))
	o.ID, o.Name = scene.DerivedID("Climb"), "Climb"
	o.Values = o.Values.With(scene.ClassKey, property.Text(string(classes.Ladder))).With("size", property.Vector(box.Size().Point()))
	return o
}

// Builtins returns the models that come with Karst. They suit a person 18 voxels tall, and their fronts face negative Y.
func Builtins() []*Model { return slices.Clone(builtins()) }

func newModel(name, source string, materials world.Materials, voxels world.Sculpt) *Model {
	m := &Model{Name: name, Source: source, Materials: materials, Voxels: voxels, Bounds: voxels.Bounds()}
	for at := range voxels.Chunks() {
		m.Count += int64(solid(voxels, at).Count())
	}
	return m
}

func solid(s world.Sculpt, chunk world.Pos) *world.Chunk {
	return s.Patch(world.ChunkKey{Pos: chunk}).Solid
}

// World returns the model alone in a world of one layer, for a thumbnail.
func (m *Model) World() *world.World {
	w := world.New().WithMaterials(m.Materials).Push(world.Layer{Name: m.Name, Sculpt: m.Voxels})
	w.Home = m.Bounds
	return w
}

func sameVoxels(a, b world.Sculpt) bool {
	for at := range a.ChangedSince(b) {
		if !solid(a, at).Equal(solid(b, at)) {
			return false
		}
	}
	return true
}

// Equal reports whether two models have the same voxels, materials and parts. o may be nil.
func (m *Model) Equal(o *Model) bool {
	return o != nil && m.Own == o.Own && slices.Equal(m.Materials, o.Materials) && sameVoxels(m.Voxels, o.Voxels) &&
		slices.EqualFunc(m.Parts, o.Parts, func(a, b scene.Object) bool { return a.Equal(&b) }) &&
		slices.EqualFunc(m.Nested, o.Nested, Nested.equal) && (m.Body == nil || m.Body.Equal(o.Body))
}
