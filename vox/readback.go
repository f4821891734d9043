package vox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"

	"karst/vox/internal/format"
	"karst/vox/internal/objects"
	"karst/world"
)

// An outline is a planned file with zeros for its voxels.
type outline struct {
	starts []int64
	pieces [][]byte
}

func (part *ExportPart) outline() *outline {
	o, at := &outline{[]int64{0}, [][]byte{format.Head(part.written.Version, part.Bytes)}}, int64(format.HeadBytes)
	for _, t := range part.tiles {
		o.starts, o.pieces, at = append(o.starts, at), append(o.pieces, format.ModelHead(t.box.Size(), t.voxels)), at+t.bytes()
	}
	o.starts, o.pieces = append(o.starts, at), append(o.pieces, part.written.Tail)
	return o
}

// ReadAt is never asked for more than the file has.
func (o *outline) ReadAt(into []byte, at int64) (int, error) {
	clear(into)
	first := sort.Search(len(o.starts), func(i int) bool { return o.starts[i] > at }) - 1
	for i := first; i < len(o.starts) && o.starts[i] < at+int64(len(into)); i++ {
		if skip := at - o.starts[i]; skip < 0 {
			copy(into[-skip:], o.pieces[i])
		} else if skip < int64(len(o.pieces[i])) {
			copy(into, o.pieces[i][skip:])
		}
	}
	return len(into), nil
}

// A readBack is a planned file as opening it will find it, but for its voxels.
type readBack struct {
	file  *format.File
	scene *objects.Scene // nil if it will be flattened, for the reason in rich
	rich  *format.TooRichError
}

// readBack reads a part as any file is read, and fails unless its models will lie where the world has them, in the order that was reckoned with.
func (p *ExportPlan) readBack(ctx context.Context, part *ExportPart) (back readBack, err error) {
	if back.file, err = format.Parse(ctx, part.outline(), part.Bytes, 0); err != nil {
		return back, err
	}
	instances, err := back.file.Instances()
	if err != nil {
		return back, err
	}
	instances = slices.DeleteFunc(instances, func(in format.Instance) bool { return in.Hidden || back.file.Layers[in.Layer].Hidden })
	if back.file.Version >= format.EarlierWins {
		slices.Reverse(instances)
	}
	if !slices.EqualFunc(instances, p.placed(part), func(got, want format.Instance) bool {
		return got.Box == want.Box.Moved(part.Shift) && got.Transform.From == want.Transform.From && got.Transform.Sign == want.Transform.Sign
	}) {
		return back, fmt.Errorf("%w, in the places of its models", errDiffers)
	}
	back.scene, err = objects.Read(back.file)
	if errors.As(err, &back.rich) {
		err = nil
	}
	return back, err
}

// placed returns the boxes and turns of what shows in a part, the winner of a cell last.
func (p *ExportPlan) placed(part *ExportPart) (all []format.Instance) {
	tiles := func(boxes []world.Box) {
		for _, box := range boxes {
			all = append(all, format.Instance{Box: box, Transform: format.Identity})
		}
	}
	if part.Tiles > 0 {
		tiles(part.under)
	}
	for _, prefab := range p.layout.Prefabs {
		if prefab.Visible && !prefab.Prefab.Voxels.Empty() {
			all = append(all, format.Instance{Box: prefab.Box(), Transform: prefab.Transform})
		}
	}
	tiles(part.over)
	return all
}
