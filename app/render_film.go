package app

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"karst/projects"
	"karst/render/offline"
)

// filmFlags turn a picture into numbered frames.
type filmFlags struct {
	Turntable bool        `xor:"film" help:"Render numbered frames of one turn about the target. OUT may have #### where the number goes."`
	Path      []string    `xor:"film" placeholder:"CAMERA" help:"Render numbered frames of a flight through two or more named cameras, with the looks they carry."`
	Length    *int        `placeholder:"N" help:"The frames of a turntable or a path. By default 120."`
	Range     *frameRange `placeholder:"FIRST:LAST" help:"Only these frames, counting from 1 and both included."`
	FPS       float64     `placeholder:"N" help:"Let time run at so many frames a second, so that rain falls and clouds drift. By default it stands still."`
	Resume    bool        `help:"Keep the frames that were made from the same world and settings."`
}

const defaultFilmLength = 120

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
	case c.Turntable:
	case len(c.Path) == 1:
		return nil, usagef("--path takes two cameras or more, as in --path Gate,Keep")
	case len(c.Path) > 0 && (c.Camera != "" || c.Eye != nil || c.Target != nil):
		return nil, usagef("--path chooses the cameras, so it cannot go with --camera, --eye or --target")
	case len(c.Path) == 0 && (c.Length != nil || c.Range != nil || c.FPS != 0 || c.Resume):
		return nil, usagef("--length, --range, --fps and --resume go with --turntable or --path")
	case len(c.Path) == 0:
		return nil, nil
	}
	f := &offline.Film{Length: *cmp.Or(c.Length, new(defaultFilmLength)), Rate: c.FPS, Resume: c.Resume}
	only := cmp.Or(c.Range, &frameRange{1, f.Length})
	if f.First, f.Last = only.first, only.last; c.Turntable {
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
