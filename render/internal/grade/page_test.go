package grade

import (
	"fmt"
	"testing"

	"karst/internal/doctest"
	"karst/internal/words"
)

func TestTheManualListsTheLimitsOfALUT(t *testing.T) {
	table := doctest.Head("of a LUT", "at most") +
		doctest.Row("the file", fmt.Sprintf("%d MiB", mostCubeBytes>>20)) +
		doctest.Row("the rows of a 1D table", words.Grouped(mostCurveSize)) +
		doctest.Row("the side of a 3D table", words.Grouped(mostCubeSize)) +
		doctest.Row("a value's distance from 0", words.Grouped(mostValue))
	doctest.CheckPart(t, "../../../docs/looks.md", "cube, from go test ./render/internal/grade -update", table)
}
