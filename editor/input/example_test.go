package input_test

import (
	"fmt"
	"strings"

	"karst/editor/input"
)

func ExampleParsePlayback() {
	frames, err := input.ParsePlayback(strings.NewReader("move 400 300\nkey ctrl+z\n"))
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, frame := range frames {
		for _, e := range frame.Events {
			if e.Kind == input.KeyDown && e.Key.Mod() == 0 {
				fmt.Println("line", frame.Line, "presses", e.Shortcut(), "at", e.X, e.Y)
			}
		}
	}
	// Output: line 2 presses Ctrl+Z at 400 300
}
