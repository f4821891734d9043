package merge

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/zeebo/xxh3"

	"karst/internal/parallel"
	"karst/scene"
	"karst/world"
)

// List writes a document as lines that each stand by themselves, so that comparing two such texts tells what has changed.
// It has a line for each edited chunk, and for each property that is not at its default. It generates nothing.
func List(ctx context.Context, to io.Writer, d *scene.Document) error {
	out := bufio.NewWriter(to)
	for _, v := range d.AllVariants() {
		l := lister{out: out}
		if len(d.Variants) > 0 {
			l.prefix = fmt.Sprintf("variant %q: ", v.Name)
		}
		l.document(ctx, v.Document)
	}
	if len(d.Variants) > 0 {
		_, _ = fmt.Fprintf(out, "the current variant is %q\n", d.VariantName())
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return out.Flush()
}

type lister struct {
	out    *bufio.Writer // which keeps its first error
	prefix string
}

func (l lister) line(format string, values ...any) {
	_, _ = fmt.Fprintf(l.out, "%s%s\n", l.prefix, fmt.Sprintf(format, values...))
}

// properties lists those of a thing that are not as usual has them.
func (l lister) properties(title string, path []string, usual, v any) {
	if same(usual, v) {
		return
	}
	if f, isFile := v.(world.File); isFile {
		l.line("%s%s: %s (%08x)", title, spelt(path), text(f.Data), uint32(xxh3.HashString(f.Data)))
		return
	}
	p, join := open(v)
	if join == nil {
		l.line("%s%s: %s", title, spelt(path), describedWhole(v))
		return
	}
	others, _ := open(usual)
	for _, key := range keysOf(p) {
		l.properties(title, below(path, key), others[key], p[key])
	}
}

// describedWhole is [described] for a list too long for that, such as a tunnel's points.
func describedWhole(v any) string {
	if points, are := v.([]world.TunnelPoint); are {
		return fmt.Sprint(points)
	}
	return described(v)
}

func (l lister) document(ctx context.Context, d *scene.Document) {
	l.properties("", nil, parts{worldKey: worldParts(world.New())}, parts{worldKey: worldParts(d.World)})
	l.properties("", nil, settingsParts(scene.New(nil).Settings), settingsParts(d.Settings))
	if len(d.Palette.Order) > 0 {
		l.line("palette.order: %v", d.Palette.Order)
	}
	for id, m := range d.World.Materials {
		if id > 0 && !m.Runs() {
			l.properties(fmt.Sprintf("material %q: ", materialName(d.World.Materials, world.MaterialID(id))), nil, world.Plain(m.Name, 0, 0, 0), m)
		}
	}
	listed := map[*world.Prefab]bool{}
	for _, o := range slices.SortedFunc(d.Objects.All(), scene.InOrder) {
		usual, p := o.Kind.New([3]float64{}), objectParts(o)
		usual.Name, usual.Parent, usual.Layer, usual.Points = o.Name, o.Parent, o.Layer, nil
		if l.line("%s", o.Label()); o.Parent != 0 {
			l.line("%s: in %s", o.Label(), nameOf(d.Objects, o.Parent))
		}
		l.properties(o.Label()+": ", nil, objectParts(&usual), p)
		if o.Prefab != nil && !listed[o.Prefab] {
			listed[o.Prefab] = true
			for _, frame := range o.Prefab.Frames() {
				l.voxels(ctx, fmt.Sprintf("model %q", o.Prefab.Name), frame.Voxels)
			}
		}
	}
	for _, layer := range d.World.Layers {
		title := fmt.Sprintf("layer %q", layer.Name)
		l.line("%s", title)
		usual := layerParts(world.Layer{Name: layer.Name}, nil)
		usual[generatorKey] = world.GeneratorSpec{}
		if l.properties(title+": ", nil, usual, layerParts(layer, nil)); layer.Holds == "" {
			l.voxels(ctx, title, layer.Sculpt)
		}
	}
	for _, c := range d.Conflicts {
		l.line("conflict: %s", c.Title)
	}
}

func (l lister) voxels(ctx context.Context, title string, s world.Sculpt) {
	chunks := slices.SortedFunc(s.Chunks(), world.Pos.Compare)
	lines := make([]string, len(chunks))
	parallel.Each(ctx, len(chunks), nil, func(n int) {
		p := patchAt(s, chunks[n])
		box := p.Carved.Bounds().Union(p.Solid.Bounds()).Union(p.Painted.Bounds()).Moved(chunks[n].Shl(world.ChunkShift))
		lines[n] = fmt.Sprintf("%s: %v has %d dug, %d solid, %d painted (%08x)", title, box, p.Carved.Count(), p.Solid.Count(), p.Painted.Count(), uint32(xxh3.Hash(s.Packed(chunks[n]))))
	})
	for _, line := range lines {
		l.line("%s", line)
	}
}
