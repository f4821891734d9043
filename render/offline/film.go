package offline

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strings"

	"karst/tools/flight"
)

// The limits of a film.
const (
	MaxFrames = 100_000
	MaxRate   = 1000 // frames a second
)

// UsualLength is the frames of a turntable or a path, unless the user says otherwise.
const UsualLength = 120

// A Film is numbered frames of a moving camera, an animation, or both.
type Film struct {
	// Keys are the views that the camera passes through. With one, it is a turntable, which loops.
	Keys        []Key
	Length      int        // frames in all
	First, Last int        // of those to be made, from 1
	Rate        float64    // frames a second, by which the hour advances; at 0 time stands still
	Resume      bool       // leave alone the frames that were made from the same world and settings
	Animation   *Animation // may be nil
	TurnsLight  bool       // a turntable takes the sun and the sky round with it

	route *flight.Flight // see [Film.Route]
}

// Check says why the film cannot be made, if it cannot.
func (f Film) Check() error {
	switch {
	case len(f.Keys) == 0:
		return errors.New("a film needs a camera")
	case f.Animation != nil && f.Animation.Frames() < 2:
		return errors.New("nothing in this world is animated")
	case f.Length < 2 || f.Length > MaxFrames:
		return fmt.Errorf("a film is from 2 to %d frames long, not %d", MaxFrames, f.Length)
	case !(f.Rate >= 0 && f.Rate <= MaxRate):
		return fmt.Errorf("a film has from 0 to %d frames a second, not %g", MaxRate, f.Rate)
	case f.First < 1 || f.Last < f.First || f.Last > f.Length:
		return fmt.Errorf("frames %d to %d are not among the film's, which are 1 to %d", f.First, f.Last, f.Length)
	}
	return nil
}

func (f Film) orbits() bool { return len(f.Keys) == 1 && (f.Animation == nil || f.Animation.Orbits) }

// at returns a frame's view.
func (f Film) at(frame int) Key {
	key := f.Keys[0]
	if len(f.Keys) > 1 {
		key = f.along(float64(frame-1) / float64(f.Length-1))
	} else if f.orbits() {
		key = f.turned(key, float64(frame-1)/float64(f.Length))
	}
	if sky := &key.Look.Sky; f.Rate > 0 && !f.Animation.keysHour() {
		days, part := math.Modf((sky.Hour + float64(frame-1)/f.Rate/3600) / 24)
		sky.Hour, sky.Day = 24*part, math.Mod(sky.Day-1+days, 365)+1
	}
	return key
}

var lastHashes = regexp.MustCompile(`^(.*?)(#+)([^#]*)$`)

// FramePath returns the file of a frame: its number in place of the name's last run of #, or else before the extension.
func FramePath(pattern string, frame int) string {
	folder, name := filepath.Split(pattern)
	if parts := lastHashes.FindStringSubmatch(name); parts != nil {
		return fmt.Sprintf("%s%s%0*d%s", folder, parts[1], len(parts[2]), frame, parts[3])
	}
	extension := filepath.Ext(name)
	return fmt.Sprintf("%s-%04d%s", strings.TrimSuffix(pattern, extension), frame, extension)
}

// Paths returns the files of the frames from First to Last, those that Resume leaves alone included,
// and those of a longer film that [Studio.WriteFilm] may remove.
func (f Film) Paths(pattern string) (paths []string) {
	for frame := f.First; frame <= f.Last; frame++ {
		paths = append(paths, FramePath(pattern, frame))
	}
	for _, frame := range f.leftovers(pattern) {
		paths = append(paths, FramePath(pattern, frame))
	}
	return paths
}

// WriteFilm renders a picture with each frame's camera and look, and returns how many files it has finished, even on failure.
// Once the film is whole, it removes the frames that a longer one left past its end.
func (s *Studio) WriteFilm(ctx context.Context, p Picture, f Film, pattern string) (written int, err error) {
	if err := errors.Join(f.Check(), p.Check(pattern)); err != nil {
		return 0, err
	}
	if f.Animation != nil {
		f.Animation = new(*f.Animation) // posing changes it
	}
	f, p.ofFilm = f.on(p.World), true
	recipeOf := f.recipes(ctx, p)
	due, err := f.due(pattern, recipeOf)
	if err != nil {
		return 0, err
	}
	exposes, meter := formatOf(pattern) == "png" && graded(p.View) && len(due) > 0, f.newMeter()
	if exposes && meter == nil {
		if f.Keys, err = s.steadied(ctx, p, f); err != nil {
			return 0, err
		}
	}
	putBack := func() error { return nil } // the record of the frame that is being rendered
	defer func() {
		if err != nil {
			err = errors.Join(err, putBack())
		}
	}()
	for i, frame := range due {
		path, now := FramePath(pattern, frame), f
		recipe, err := recipeOf(frame)
		if err != nil {
			return written, err
		}
		// The record goes first, so that a kill cannot leave it beside a newer frame.
		putBack = restorer(pattern, frame)
		if err := remove(recordPath(pattern, frame)); err != nil {
			return written, err
		}
		if f.Animation != nil {
			if now, p, err = f.posed(ctx, p, frame); err != nil {
				return written, err
			}
		}
		key := now.at(frame)
		if exposes && key.Look.Exposure.Metered {
			if err := meter.expose(ctx, s, p, f, frame, &key.Look); err != nil {
				return written, err
			}
		}
		p.Camera, p.Look, p.seed = key.Camera, key.Look, uint32(frame)*seedsAFrame
		p.Flicker = f.flickerAt(frame)
		s.Renderer.Reset() // the chunks of earlier frames would light this one, which would then depend on the range
		if err := s.within(i, len(due), func() error { return s.Write(ctx, p, path) }); err != nil {
			return written, err
		}
		written++
		if err := f.writeRecord(pattern, frame, recipe, p.Passes); err != nil {
			return written, err
		}
	}
	return written, f.removeLeftovers(pattern)
}
