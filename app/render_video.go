package app

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"

	"karst/internal/video"
	"karst/render/offline"
	"karst/tools/flight"
	"karst/world"
)

// takeFilm checks what it can of a film's flags before the world is read. If OUT is a video, its frames take its place.
func (c *renderCommand) takeFilm() error {
	if err := c.becomeTask(); err != nil {
		return err
	}
	if video.FormatOf(c.Out) != nil {
		c.video, c.Out = c.Out, offline.FramesOf(c.Out)
	}
	switch {
	case c.KeepFrames && c.video == "":
		return usagef("--keep-frames goes with a video")
	case c.video != "" && c.Passes != 0:
		return usagef("a video cannot hold --passes; render numbered frames, as in film/####.exr")
	case c.Submit != "" && c.Metrics != "":
		return usagef("--metrics measures this machine, so it cannot go with --submit")
	}
	return c.checkSubmit()
}

// fitVideo gives a picture a size that the video, if there is one, can have.
func (c *renderCommand) fitVideo(e *env, p *offline.Picture) {
	if c.video == "" {
		return
	}
	asked := image.Pt(p.Width, p.Height)
	size := video.FormatOf(c.video).Fit(asked)
	if p.Width, p.Height = size.X, size.Y; size != asked && c.taskSamples == 0 {
		e.warn(fmt.Sprintf("the sides of this video must be even, so it is %dx%d", size.X, size.Y))
	}
}

// shoot routes a film, has its frames made, and joins them if they are for a video.
func (c *renderCommand) shoot(e *env, store *world.Store, p offline.Picture, film *offline.Film, frames func() error) (err error) {
	task := c.taskSamples != 0 // the submitter tells of the route, and joins the video
	if c.video != "" && !task {
		if err := film.PrepareVideo(e.ctx, p, c.video); err != nil {
			return err
		}
		defer func() {
			if err == nil || offline.TidyVideo(c.video) {
				return
			}
			if kept := "the finished frames are in " + filepath.Dir(c.Out) + ", and --resume goes on from them"; errors.Is(err, context.Canceled) {
				e.tell("%s", kept)
			} else {
				err = fmt.Errorf("%w\nThe video is as it was; %s", err, kept)
			}
		}()
	}
	if !c.ThroughRock {
		notices, err := film.Route(e.ctx, p, store)
		if errors.As(err, new(flight.StuckError)) {
			return fmt.Errorf("%w; move it, or fly there all the same with --through-rock", err)
		} else if err != nil {
			return err
		} else if !task {
			e.warn(notices...)
		}
	}
	if err := frames(); err != nil || c.video == "" || task {
		return err
	}
	report, end := e.progress("joining")
	defer end()
	return film.JoinVideo(e.ctx, p, c.video, c.KeepFrames, report)
}
