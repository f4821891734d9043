package window_test

import (
	"log"

	"karst/app/window"
	"karst/editor/input"
)

// This needs a desktop, so it is compiled but not run.
func Example() {
	w, err := window.Open()
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	for {
		for _, event := range w.Wait(-1) {
			switch event.Kind {
			case input.Text:
				w.SetTitle("You typed " + event.Text)
			case input.Close:
				return
			}
		}
	}
}
