package rig

import (
	"slices"

	"karst/editor/internal/kit"
)

// ScrollTo turns the wheel over a panel until the last control that has a label is in sight.
func (r *Rig) ScrollTo(label string) {
	r.T.Helper()
	const mostNotches = 30
	for range mostNotches {
		stop := kit.WatchAll()
		r.Frames(nil)
		all := slices.DeleteFunc(stop(), func(c kit.Control) bool { return c.Label != label })
		if len(all) == 0 {
			break
		}
		c, notch := all[len(all)-1], 1
		if c.At.Max.Y > c.Pane.Max.Y {
			notch = -1
		} else if c.At.Min.Y >= c.Pane.Min.Y {
			return
		}
		r.Play("move %.0f %.0f\nwheel %d\nwait 2", c.Pane.Min.X+2, (c.Pane.Min.Y+c.Pane.Max.Y)/2, notch)
	}
	r.T.Fatalf("no control %q comes into sight", label)
}

// Unfold clicks the heading of a section.
func (r *Rig) Unfold(title string) {
	r.T.Helper()
	r.ScrollTo("section " + title)
	r.Play("click %s\nwait 4", r.Control("section "+title, 0.5))
}
