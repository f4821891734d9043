package world

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"karst/internal/doctest"
)

func TestTheManualListsTheNamesThatSway(t *testing.T) {
	table := doctest.Head("sway", "words")
	for sway := NoSway; int(sway) < len(SwayNames); sway++ {
		named := slices.DeleteFunc(slices.Sorted(maps.Keys(swayingWords)), func(word string) bool { return swayingWords[word] != sway })
		table += doctest.Row("`"+SwayNames[sway]+"`", strings.Join(named, ", "))
	}
	doctest.CheckPart(t, "../docs/looks.md", "sway, from go test ./world -update", table)
}
