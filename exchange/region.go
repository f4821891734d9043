package exchange

import (
	"fmt"

	"karst/vox"
	"karst/world"
)

// A WholeError says that an endless world's home region and all that the user made are together past a limit.
// The caller names the choices in its own terms.
type WholeError struct {
	Home, Made world.Box
	Err        error
}

func (e *WholeError) Error() string {
	return fmt.Sprintf("the home region and all that was made span %v, which is %v", e.Home.Union(e.Made), e.Err)
}

func (e *WholeError) Unwrap() error { return e.Err }

func wholeError(w *world.World, overLimit error) error {
	if !w.Endless() || w.Whole() == w.Home {
		return overLimit
	}
	return &WholeError{w.Home, w.Made(), overLimit}
}

// maxGeneratedChunks is four times what an export reads, and some minutes' generating.
const maxGeneratedChunks = 1 << 20

// Region returns the box that a pass over a world reads: the one given or, if that is empty, the one that an
// export would take. It refuses one that is past the limit, as a mistyped one may be, from its size alone.
func Region(v world.View, given world.Box) (world.Box, error) {
	box := given
	if given.Empty() {
		box = v.World.Whole()
	}
	if !v.World.Generated() || !v.Exceeds(box, maxGeneratedChunks) {
		return box, nil
	}
	var err error = &vox.LimitError{Reason: fmt.Sprintf(
		"the region is %s, and at most as much as 8,192 × 8,192 × 4,096 of a generated world can be read; choose a smaller one", dimensions(box))}
	if given.Empty() {
		err = wholeError(v.World, err)
	}
	return box, err
}

func dimensions(b world.Box) string {
	size := b.Size()
	return fmt.Sprintf("%d × %d × %d voxels", size[0], size[1], size[2])
}
