package app

import (
	"fmt"
	"testing"

	"github.com/alecthomas/kong"

	"karst/internal/doctest"
)

func TestPromisedCommandsAndFlags(t *testing.T) {
	var names []string
	model := newParser(new(commandLine), new(env)).Model
	for _, command := range append([]*kong.Node{model.Node}, model.Children...) {
		names = append(names, command.Name)
		for i, argument := range command.Positional {
			names = append(names, fmt.Sprintf("%s argument %d: %s", command.Name, i+1, argument.Name))
		}
		for _, flag := range command.Flags {
			names = append(names, command.Name+" --"+flag.Name)
		}
	}
	doctest.CheckPromised(t, "testdata/promised.txt", names)
}
