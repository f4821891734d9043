package pictures

import (
	"slices"
	"time"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
)

// underWay is a render that is running. Its pace is counted from its first progress, which leaves out the time to compile shaders.
type underWay struct {
	job   *shell.Job
	since time.Time
	from  float32 // its progress then
}

// left returns how long it will still take at its pace so far, or "" while that cannot be told.
func (u *underWay) left(done float32, now time.Time) string {
	const leastWatched = 5 * time.Second
	if u.from == 0 {
		u.since, u.from = now, done
	}
	watched := now.Sub(u.since)
	if done <= u.from || watched < leastWatched {
		return ""
	}
	switch minutes := watched.Minutes() * float64((1-done)/(done-u.from)); {
	case minutes < 1:
		return "Under a minute left"
	case minutes < 120:
		return "About " + words.Counted(int(minutes+0.5), "minute") + " left"
	default:
		return "About " + words.Counted(int(minutes/60+0.5), "hour") + " left"
	}
}

// timeLeft is about the oldest render, whose progress the status bar shows.
func (e *Pictures) timeLeft() []shell.Status {
	e.running = slices.DeleteFunc(e.running, func(u underWay) bool { return !slices.Contains(e.Jobs.All(), u.job) })
	if len(e.running) == 0 {
		return nil
	}
	u := &e.running[0]
	if text := u.left(u.job.Progress(), time.Now()); text != "" {
		return []shell.Status{{Text: text, Help: "Of the render. You can go on working meanwhile.", Colour: kit.ColorMuted}}
	}
	return nil
}
