package view

import (
	"testing"

	"karst/editor/internal/words"
	"karst/internal/doctest"
)

func TestTheManualListsTheViews(t *testing.T) {
	table := doctest.Head("view", "`--view`", "shows")
	for _, v := range viewEntries() {
		table += doctest.Row(v.title, "`"+v.view.String()+"`", words.Sentence(v.legend))
	}
	doctest.CheckPart(t, "../../../../docs/lights.md", "views, from go test ./editor/internal/feature/view -update", table)
}
