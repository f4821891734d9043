package app

import (
	"testing"

	"karst/internal/doctest"
)

func TestTheCommandsPage(t *testing.T) {
	const head = "# Commands\n\n<!-- Made from the command line's grammar by: go test ./app -run TestTheCommandsPage -update -->\n\n"
	doctest.Check(t, "../docs/commands.md", head+grammar().Markdown())
}
