// Package format reads and writes the chunks of a MagicaVoxel file, and gives
// meaning to its scene graph, materials and cameras. It holds no voxels.
package format

import "fmt"

// A CorruptError says where a file stopped making sense.
type CorruptError struct {
	Offset int64 // bytes from the start of the file
	Reason string
}

func (e *CorruptError) Error() string {
	return fmt.Sprintf("damaged at byte %d: %s", e.Offset, e.Reason)
}

// An UnsupportedError is for a file that may be whole, but is of a kind that cannot be read.
type UnsupportedError struct{ Reason string }

func (e *UnsupportedError) Error() string { return "not supported: " + e.Reason }

// A LimitError is for a file or an export that is over a stated limit.
type LimitError struct{ Reason string }

func (e *LimitError) Error() string { return "too large: " + e.Reason }

// Corrupt returns a [CorruptError] with a formatted reason.
func Corrupt(offset int64, reason string, args ...any) error {
	return &CorruptError{offset, fmt.Sprintf(reason, args...)}
}

// OverLimit returns a [LimitError] with a formatted reason.
func OverLimit(reason string, args ...any) error {
	return &LimitError{fmt.Sprintf(reason, args...)}
}

// ModelSize is the most cells along one edge of a model.
const ModelSize = 256

// Limits on what a file may ask for. docs/vox.md states them.
const (
	// MaxInstances is the most objects in a scene, each linked copy counted.
	MaxInstances = 1 << 17
	// MaxReach is the most that [Reach] may add up to over a file's models. A lone
	// voxel takes four bytes in a file, and in a chunk of its own a kilobyte.
	MaxReach = 1 << 20

	maxModels     = 1 << 18
	maxNodes      = 1 << 19
	maxChunks     = 1 << 21
	maxLayers     = 1 << 10
	maxCameras    = 1 << 10
	maxDepth      = 1 << 10 // transforms from the root to a shape
	maxVisits     = 1 << 21 // nodes met along all paths, empty groups included
	maxChunkBytes = 8 << 20 // of a chunk that is read whole: any known one but XYZI
	maxSceneBytes = 48 << 20
	maxNameBytes  = 255

	// A model's first use is paid for by the bytes of the file. Only further
	// copies let a small file cost much, so they are bounded tightly.
	maxCopiedVoxels = 1 << 29 // 32 solid models of the largest size
	maxCopiedBricks = 1 << 23 // a little more than fill MagicaVoxel's world
	maxCopiedChunks = 1 << 16 // four times as many as fill it
)
