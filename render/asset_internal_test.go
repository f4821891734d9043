package render

import (
	"io"
	"testing"
	"time"

	"karst/scene/property"
)

func TestContentsAreDecodedOnceWhateverTheirPath(t *testing.T) {
	var a asset[int]
	decoded, contents := 0, new("table")
	decode := func(io.Reader) (*int, error) {
		decoded++
		return new(decoded), nil
	}
	for i, path := range []string{"a.cube", "a.cube", "moved/a.cube"} {
		all := assets{wait: true}
		changed := a.sync(&all, property.File{Path: path, Contents: contents}, decode)
		if changed != (i == 0) || decoded != 1 || all.busy || len(all.problems) > 0 {
			t.Errorf("frame %d: changed is %v after %d decodings, with %+v", i, changed, decoded, all)
		}
		a.checked = a.checked.Add(-time.Hour)
	}
}
