package play

import (
	"testing"

	"karst/internal/doctest"
	"karst/tools/reach"
)

func TestTheManualListsTheClassesOfFloor(t *testing.T) {
	table := doctest.Head("class", "meaning")
	for _, class := range reach.Classes {
		table += doctest.Row(class.String(), surveyMeanings[class])
	}
	doctest.CheckPart(t, "../../../../docs/playability.md", "floors, from go test ./editor/internal/feature/play -update", table)
}
