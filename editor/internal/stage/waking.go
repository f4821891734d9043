package stage

import "time"

// waking tells the click that brings the window to the front from one that is meant for a tool.
// Some desktops give the focus before that click, and some after it.
type waking struct {
	away bool
	left time.Duration // in which a click may be the one that gave the focus
}

func (w *waking) focus(has bool) {
	const grace = 250 * time.Millisecond
	if *w = (waking{away: !has}); has {
		w.left = grace
	}
}

// tick reports whether time is still running. One slow frame never uses it all up.
func (w *waking) tick(elapsed time.Duration) bool {
	const mostAFrame = 100 * time.Millisecond
	w.left = max(w.left-min(elapsed, mostAFrame), 0)
	return w.left > 0
}

// press reports whether a press of a button was only for the focus.
func (w *waking) press() bool {
	was := *w
	*w = waking{}
	return was != waking{}
}
