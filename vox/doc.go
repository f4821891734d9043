// Package vox reads and writes MagicaVoxel's .vox files.
//
// [Open] reads a file as objects, which [File.Document] makes a document of and [File.ImportInto] adds to one.
// [PlanDocument] works out what an export would write and lose, and [ExportPlan.Write]
// writes it and reads it back. [ReadFile], [Scene.MergeInto] and [Plan] do the like with flattened worlds.
// docs/vox.md has the rules and the limits.
package vox

import "karst/vox/internal/format"

// The ways in which a file or an export is refused. Each arrives as a pointer,
// which errors.As finds.
type (
	// A CorruptError says at what Offset a file stopped making sense, and the Reason.
	CorruptError = format.CorruptError
	// An UnsupportedError gives the Reason why a file that may be whole cannot be read.
	UnsupportedError = format.UnsupportedError
	// A LimitError gives the Reason why a file or an export is over a limit.
	LimitError = format.LimitError
)
