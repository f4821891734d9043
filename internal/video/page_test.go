package video

import (
	"cmp"
	"testing"

	"karst/internal/doctest"
)

func TestTheManualListsTheFormats(t *testing.T) {
	table := doctest.Head("extension", "holds", "pixel format", "with `--transparent`")
	for _, f := range Formats {
		opaque, alpha := f.opaque.pixels, cmp.Or(f.alpha.pixels, "refused")
		if f.muxer == "" {
			opaque, alpha = "one palette", "one clear colour"
		}
		table += doctest.Row("`."+f.Extension+"`", f.Help, opaque, alpha)
	}
	doctest.CheckPart(t, "../../docs/rendering.md", "formats, from go test ./internal/video -update", table)
}
