package app

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"karst/projects"
	"karst/render/offline"
	"karst/scene"
	"karst/world"
)

// filmFlags turn a picture into numbered frames.
type filmFlags struct {
	Turntable bool        `xor:"film" help:"Render numbered frames of one turn about the target. OUT may have #### where the number goes."`
	Path      []string    `xor:"film" placeholder:"CAMERA" help:"Render numbered frames of a flight through two or more named cameras, with the looks they carry. It keeps to the air."`
	Animation bool        `help:"Render numbered frames of the world's animation, alone or with --turntable or --path. A --camera that has keys is followed."`
	Length    *int        `placeholder:"N" help:"The frames of a film. By default 120; the animation's own if it is alone, and else as many of its loops as make 120 or more."`
	Range     *frameRange `placeholder:"FIRST:LAST" help:"Only these frames, counting from 1 and both included."`
	FPS       float64     `placeholder:"N" help:"The frames a second of a video, by default 30 or the animation's own. With it time runs, so that rain falls and clouds drift, and an animation keeps its own speed. Without it time stands still, and an animation has a picture for each frame."`
	Resume    bool        `help:"Keep the frames that were made from the same world and settings."`

	TurnLight   bool `help:"Have the sun and the sky go round with a turntable, so that the model seems to turn under a light that stands still."`
	ThroughRock bool `help:"Fly a --path directly, whatever is in the way."`
	KeepFrames  bool `help:"Keep a video's frames, in the folder OUT.frames, so that --resume can use them again."`
	submitFlags

	video       string // the file that the frames are joined into, or ""
	taskSamples int    // not 0 in a task of a job array
}

// frameRange is FIRST:LAST, or one frame.
type frameRange struct{ first, last int }

func (r *frameRange) UnmarshalText(text []byte) error {
	first, last, _ := strings.Cut(string(text), ":")
	var bad [2]error
	r.first, bad[0] = strconv.Atoi(first)
	if r.last, bad[1] = strconv.Atoi(cmp.Or(last, first)); cmp.Or(bad[:]...) != nil || strings.HasSuffix(string(text), ":") {
		return fmt.Errorf("%q should be two frames, as in 1:60, or one", text)
	}
	return nil
}

// film returns the film that the flags ask for, or nil.
func (c *renderCommand) film(state projects.State, p offline.Picture) (*offline.Film, error) {
	switch {
	case c.TurnLight && !c.Turntable:
		return nil, usagef("--turn-light goes with --turntable")
	case c.ThroughRock && len(c.Path) == 0:
		return nil, usagef("--through-rock goes with --path")
	case c.Turntable, c.Animation && len(c.Path) == 0:
	case len(c.Path) == 1:
		return nil, usagef("--path takes two cameras or more, as in --path Gate,Keep")
	case len(c.Path) > 0 && (c.Camera != "" || c.Eye != nil || c.Target != nil):
		return nil, usagef("--path chooses the cameras, so it cannot go with --camera, --eye or --target")
	case len(c.Path) == 0 && (c.video != "" || c.Submit != ""):
		return nil, usagef("a video or a job needs a film; add --turntable, --path or --animation")
	case len(c.Path) == 0 && (c.Length != nil || c.Range != nil || c.FPS != 0 || c.Resume):
		return nil, usagef("--length, --range, --fps and --resume go with --turntable, --path or --animation")
	case len(c.Path) == 0:
		return nil, nil
	}
	f := &offline.Film{Length: *cmp.Or(c.Length, new(offline.UsualLength)), Rate: c.FPS, Resume: c.Resume, TurnsLight: c.TurnLight}
	if c.Animation {
		f.Animation = c.animation(state.Document(), p.Camera)
		least := offline.UsualLength
		if !c.Turntable && len(c.Path) == 0 {
			least = 1
		}
		f.Length = *cmp.Or(c.Length, new(max(f.Animation.Length(c.FPS, least), 2)))
	}
	only := cmp.Or(c.Range, &frameRange{1, f.Length})
	if f.First, f.Last = only.first, only.last; len(c.Path) == 0 {
		f.Keys = []offline.Key{{Camera: p.Camera, Look: p.Look}}
	}
	for _, name := range c.Path {
		key, err := c.key(state, cameraFlags{Camera: strings.TrimSpace(name), FOV: c.FOV}, p)
		if err != nil {
			return nil, err
		}
		f.Keys = append(f.Keys, key)
	}
	if err := f.Check(); err != nil {
		return nil, usageError{err}
	}
	return f, nil
}

// animation follows the camera that --camera names, unless other flags have moved the view from it. A setting that --set gives has no keys.
func (c *renderCommand) animation(d *scene.Document, view world.Camera) *offline.Animation {
	frames := d.Frames()
	d = d.WithSettings(func(s *scene.Settings) {
		for _, pair := range c.settings() {
			key, _, _ := strings.Cut(pair, "=")
			s.LookTracks = s.LookTracks.With(scene.Track{Property: strings.TrimSpace(key)})
		}
		s.Animation.Length = frames
	})
	a := &offline.Animation{Document: d, From: *cmp.Or(c.Frame, new(0)), Orbits: c.Turntable}
	for o := range d.Objects.Named(view.Name) {
		if o.Kind != scene.Camera || a.Camera != 0 || c.Camera == "" {
			continue
		}
		if own := scene.CameraOf(d.Objects.Place(o)); own.Eye == view.Eye && own.Target == view.Target {
			a.Camera = o.ID
		}
	}
	return a
}
