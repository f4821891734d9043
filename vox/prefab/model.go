package prefab

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"karst/scene"
	"karst/scene/stamp"
	"karst/tools"
	"karst/vox"
	"karst/vox/prefab/internal/builtin"
	"karst/world"
)

// maxFileBytes is the largest .vox that is loaded as a prefab.
const maxFileBytes = 256 << 20

// BuiltinPrefix begins the Source of each built-in model.
const BuiltinPrefix = "builtin:"

// A Model is a prefab that belongs to no world. It never changes: a new version
// of its file is a new Model, so the pointer can key a cache of thumbnails.
type Model struct {
	Name      string
	Source    string          // an absolute path, or BuiltinPrefix and a name
	Materials world.Materials // only those it uses, after air
	Voxels    world.Sculpt    // the middle of its base is at the origin
	Count     int64           // solid voxels
	Bounds    world.Box
}

var builtins = sync.OnceValue(func() (models []*Model) {
	for _, d := range builtin.Designs {
		materials, voxels := d.Build()
		models = append(models, newModel(d.Name, BuiltinPrefix+strings.ReplaceAll(strings.ToLower(d.Name), " ", "-"), materials, voxels))
	}
	return models
})

// Builtins returns the models that come with Karst: torch, crystal cluster,
// pillar, arch, stairs, door and vault. They suit a person 18 voxels tall, and
// their fronts face negative Y.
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

// Load reads the visible voxels of a .vox file's first frame. Its errors name the file.
func Load(ctx context.Context, path string) (*Model, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "load", Path: path, Err: errors.New("it is not a file")}
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("%s: it is over %d MB, the limit for a prefab; import it instead", path, maxFileBytes>>20)
	}
	scene, err := vox.ReadFile(ctx, path, vox.Options{})
	if err != nil {
		return nil, err
	}
	m, err := FromScene(ctx, scene, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Decode is [Load] for a file's contents. source becomes the model's.
func Decode(ctx context.Context, data, source string) (*Model, error) {
	scene, err := vox.Decode(ctx, strings.NewReader(data), int64(len(data)), vox.Options{})
	if err != nil {
		return nil, err
	}
	return FromScene(ctx, scene, source)
}

func nameOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// FromScene returns the visible voxels of a scene as a model, named after its source.
func FromScene(ctx context.Context, scene *vox.Scene, source string) (*Model, error) {
	var flat world.Sculpt
	for _, l := range scene.World.Layers {
		if l.Hidden {
			continue
		}
		for at := range l.Sculpt.Chunks() {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			flat = flat.With(at, world.Patch{Solid: l.Sculpt.Patch(world.ChunkKey{Pos: at}).Over(solid(flat, at))})
		}
	}
	bounds := flat.Bounds()
	if err := checkSize(bounds); err != nil {
		return nil, err
	}
	size := bounds.Size()
	anchor := bounds.Min.Add(world.Pos{size[0] / 2, size[1] / 2, 0})
	visible := vox.Scene{World: scene.World.WithLayers([]world.Layer{{Sculpt: flat}})}
	w, err := visible.MergeIntoContext(ctx, world.New(), "", world.Pos{}.Sub(anchor))
	if err != nil {
		return nil, err
	}
	return newModel(nameOf(source), source, w.Materials, w.Layers[0].Sculpt), nil
}

func checkSize(bounds world.Box) error {
	size := bounds.Size()
	if edge := max(size[0], size[1], size[2]); edge > stamp.MaxEdge {
		return fmt.Errorf("%w: it is %d voxels long and the limit is %d; split it into several prefabs", stamp.ErrTooLarge, edge, stamp.MaxEdge)
	}
	if bounds.Empty() {
		return errors.New("it has no visible voxels")
	}
	return nil
}

// World returns the model alone in a world of one layer, for a thumbnail.
func (m *Model) World() *world.World {
	w := world.New().WithMaterials(m.Materials).Push(world.Layer{Name: m.Name, Sculpt: m.Voxels})
	w.Home = m.Bounds
	return w
}

// Adopt returns d with the model's materials, and the model in that world's
// ids, ready to be placed in it. Materials that d already has are used again,
// and so is a placed Prefab with the same source and voxels. If nothing had to
// be added, or on error, the document is d itself.
//
// It costs the model's bricks, so call it once for each model and material
// table, not for each move of a ghost.
func (m *Model) Adopt(d *scene.Document) (*scene.Document, *world.Prefab, error) {
	voxels, table, err := m.recoloured(d.World.Materials)
	if err != nil {
		return d, nil, fmt.Errorf("prefab %q: %w", m.Name, err)
	}
	if len(table) != len(d.World.Materials) {
		d = d.WithWorld(d.World.WithMaterials(table))
	}
	for _, p := range m.placedIn(d) {
		if sameVoxels(p.Voxels, voxels) {
			return d, p, nil
		}
	}
	return d, &world.Prefab{Name: m.Name, Source: m.Source, Voxels: voxels}, nil
}

// recoloured adds the materials in the model's own order, on which those of stored scripts depend.
func (m *Model) recoloured(table world.Materials) (_ world.Sculpt, _ world.Materials, err error) {
	for id := 1; id < len(m.Materials); id++ {
		if id < len(table) && table[id] == m.Materials[id] {
			continue
		}
		if table, _, err = table.Intern(m.Materials[id]); err != nil {
			return world.Sculpt{}, nil, err
		}
	}
	return m.Voxels.Recoloured(m.Materials, table)
}

// Refresh makes every object from the model's source show this version of
// it. It returns d itself if there is none, if they all do already, or on error.
func (m *Model) Refresh(d *scene.Document) (*scene.Document, error) {
	if len(m.placedIn(d)) == 0 {
		return d, nil
	}
	next, p, err := m.Adopt(d)
	if err == nil {
		next, err = tools.Relink(next, p)
	}
	if err != nil {
		return d, err
	}
	return next, nil
}

// placedIn returns the distinct prefabs of d that have the model's source.
func (m *Model) placedIn(d *scene.Document) (found []*world.Prefab) {
	for o := range d.Objects.OfKind(scene.Prefab) {
		if o.Prefab.Source == m.Source && !slices.Contains(found, o.Prefab) {
			found = append(found, o.Prefab)
		}
	}
	return found
}

func sameVoxels(a, b world.Sculpt) bool {
	for at := range a.ChangedSince(b) {
		if !solid(a, at).Equal(solid(b, at)) {
			return false
		}
	}
	return true
}

func (m *Model) equal(o *Model) bool {
	return o != nil && slices.Equal(m.Materials, o.Materials) && sameVoxels(m.Voxels, o.Voxels)
}
