package vox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"karst/internal/parallel"
	"karst/scene"
	"karst/vox/internal/format"
	"karst/vox/internal/grid"
	"karst/vox/internal/objects"
	"karst/vox/internal/origin"
	"karst/world"
)

// A File is a .vox read as objects. Nothing is stamped until [File.Document] or [File.ImportInto] says where.
type File struct {
	// World has the materials, whose ids are the palette's indices, and the layers. Those that hold objects are empty.
	World    *world.World
	Objects  scene.Objects // at the frame that was asked for
	Settings *scene.Settings
	Frames   int       // of its animation, at least 1
	Shift    world.Pos // as [Scene.Shift]
	Warnings []string
	// Arrive, if set, ends an import: it adds what the file holds that is neither voxels nor objects, moved by at.
	Arrive func(d *scene.Document, at world.Pos) *scene.Document
}

// Open is [DecodeObjects] for a path. Its errors name the file.
func Open(ctx context.Context, path string, o Options) (*File, error) {
	return fromPath(ctx, path, o, DecodeObjects)
}

// DecodeObjects reads a whole file as objects, or none of it. One that is more than a document can hold arrives flattened, with a warning.
func DecodeObjects(ctx context.Context, r io.ReaderAt, size int64, o Options) (*File, error) {
	f, err := decodeObjects(ctx, r, size, o)
	rich, is := errors.AsType[*format.TooRichError](err)
	if !is {
		return f, err
	}
	flat, err := Decode(ctx, r, size, o)
	if err != nil {
		return nil, err
	}
	flat.Warnings = append(flat.Warnings, fmt.Sprintf("The file is flattened at frame %d, and keeps no objects or settings, since %v.", o.Frame, rich))
	f = flat.File()
	f.Settings.Foreign = origin.Values(origin.File{Shift: f.Shift, Bounds: ifClipped(f.World.Region())})
	return f, nil
}

// File returns the scene as a file that has its layers and its cameras.
func (s *Scene) File() *File {
	f := &File{World: s.World, Settings: scene.New(nil).Settings, Frames: s.Frames, Shift: s.Shift, Warnings: s.Warnings}
	for _, c := range s.Cameras {
		if o := scene.NewCamera(c); f.Objects.Place(&o).Check() == nil {
			f.Objects = f.Objects.With(o)
		}
	}
	return f
}

func decodeObjects(ctx context.Context, r io.ReaderAt, size int64, o Options) (*File, error) {
	file, err := format.Parse(ctx, r, size, o.Frame)
	if err != nil {
		return nil, err
	}
	instances, err := file.Instances()
	if err != nil {
		return nil, err
	}
	read, err := objects.Read(file)
	if err != nil {
		return nil, err
	}
	if err = readModels(ctx, r, file, read.Frames, o.Progress); err != nil {
		return nil, err
	}
	var bounds world.Box
	for _, in := range instances {
		bounds = bounds.Union(in.Box)
	}
	read.Origin.Bounds = ifClipped(bounds)
	return fileOf(ctx, file, read, o.Frame)
}

// ifClipped returns a box if MagicaVoxel would not show all of it, and else none.
func ifClipped(b world.Box) world.Box {
	if magicaRange.Covers(b) == world.All && fitsMagica(b) {
		return world.Box{}
	}
	return b
}

func fileOf(ctx context.Context, file *format.File, read *objects.Scene, frame int) (*File, error) {
	w, err := read.Stack(ctx)
	if err != nil {
		return nil, err
	}
	f := &File{World: w, Settings: read.Settings(), Frames: file.Frames, Shift: file.Shift, Warnings: slices.Concat(file.Warnings, read.Warnings)}
	for _, o := range read.Objects {
		f.Objects = f.Objects.With(o.Object)
	}
	for _, k := range scene.Kinds {
		if k.Most > 0 && f.Objects.Count(k) > k.Most {
			return nil, &format.TooRichError{Reason: fmt.Sprintf("it has more than %d objects of the kind %s", k.Most, k.Name)}
		}
	}
	if frame != 0 {
		f.Objects = f.Objects.AtFrame(frame)
	}
	return f, ctx.Err()
}

// readModels gives prefabs their voxels, on all cores.
func readModels(ctx context.Context, r io.ReaderAt, file *format.File, frames []objects.Frame, progress func(float64)) error {
	type use struct {
		model int
		pivot world.Pos
	}
	users := map[use][]*world.Prefab{}
	var uses []use
	var voxels, reach int64
	shown := map[int]bool{}
	for _, f := range frames {
		u, m := use{f.Model, f.Pivot}, file.Models[f.Model]
		if users[u] == nil {
			uses, voxels, reach = append(uses, u), voxels+m.Count, reach+format.Reach(f.Prefab.Canvas, m.Count)
		}
		users[u], shown[f.Model] = append(users[u], f.Prefab), true
	}
	if reach > format.MaxReach || len(uses) > len(shown) && voxels > 1<<29 {
		return &format.TooRichError{Reason: "its models are too many and too wide"}
	}
	if len(shown) < len(file.Models) && file.Part == "" {
		file.Warn("Models that no object shows were ignored.")
	}
	meter := parallel.NewMeter(progress, voxels)
	var mu sync.Mutex
	var found findings
	err := parallel.Workers(ctx, len(uses), func() func(context.Context, int) error {
		var reader grid.Reader
		return func(ctx context.Context, i int) error {
			m := file.Models[uses[i].model]
			in := format.Instance{Model: m, Transform: format.Identity, Box: format.ModelBox(m.Size).Moved(uses[i].pivot)}
			bricks, faults, err := reader.Read(ctx, r, in, meter)
			if err != nil {
				return err
			}
			sculpt := sculptOf(bricks)
			for _, p := range users[uses[i]] {
				p.Voxels = sculpt
			}
			mu.Lock()
			defer mu.Unlock()
			return found.add(file, in, bricks, faults)
		}
	})
	if err != nil {
		return err
	}
	found.warn(file, 0)
	meter.Finish()
	return nil
}

func sculptOf(bricks []grid.Placed) (s world.Sculpt) {
	chunks := map[world.Pos]*world.Builder{}
	var at world.Pos
	var chunk *world.Builder
	for _, b := range bricks {
		if next := b.Corner.Shr(world.ChunkShift); chunk == nil || next != at {
			at, chunk = next, chunks[next]
			if chunk == nil {
				chunk = new(world.Builder)
				chunks[at] = chunk
			}
		}
		chunk.Set(world.BrickIndex(b.Corner), b.Brick)
	}
	for at, chunk := range chunks {
		s = s.With(at, world.Patch{Solid: chunk.Chunk()})
	}
	return s
}

// Document returns the file as a document of its own. The tiles that Karst wrote of its rock are plain voxels again.
func (f *File) Document(ctx context.Context) (*scene.Document, error) {
	d, err := (&scene.Document{World: f.World, Settings: f.Settings}).WithObjects(ctx, f.Objects, nil)
	if err != nil {
		return nil, err
	}
	more := map[world.LayerID]bool{}
	for o := range d.Objects.OfKind(scene.Prefab) {
		more[o.Layer] = more[o.Layer] || o.Parent != 0 || o.Hidden || o.Animated() || origin.OfObject(o.Foreign).Own[format.NameKey] != ""
	}
	stack := slices.Clone(d.World.Layers)
	for i, l := range stack {
		if origin.OfLayer(l).Own.On(format.RockKey) && !more[l.ID] {
			stack[i].Holds = ""
		}
	}
	d = d.WithWorld(d.World.WithLayers(stack))
	return d.WithLook(lookOf(d))
}

// Still returns the objects as they stand at their frame, with no animation.
func Still(all scene.Objects) scene.Objects {
	frames := map[*world.Prefab]*world.Prefab{}
	for object := range all.All() {
		if !object.Animated() {
			continue
		}
		o := *object
		if o.Prefab != nil && len(o.Prefab.Later) > 0 {
			if frames[o.Prefab] == nil {
				shown := *o.Prefab.Frame(o.ModelFrame)
				shown.Name, shown.ID, shown.From, shown.Later = o.Prefab.Name, o.Prefab.ID, 0, nil
				frames[o.Prefab] = &shown
			}
			o.Prefab = frames[o.Prefab]
		}
		o.Keys, o.Tracks, o.ModelFrame = nil, nil, 0
		all = all.With(o)
	}
	return all
}
