package offline

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"karst/internal/atomicfile"
	"karst/scene/property"
	"karst/world"
)

// recordsFolder is made beside a film's frames. It has a file for each, so that machines which share
// the film never write the same one. The frames cannot hold this themselves: a .pfm has no room for it.
const recordsFolder = ".karst-frames"

// A record says what a frame was made from.
type record struct {
	length   int    // of its film
	recipe   string // from [Film.recipe]
	contents string // a hash of its files as Karst wrote them
	passes   PassSet
}

// recordPath takes a film's name from its frame 0, which is the same for each spelling of the pattern.
func recordPath(pattern string, frame int) string {
	folder, name := filepath.Split(FramePath(pattern, 0))
	return filepath.Join(folder, recordsFolder, name+".film", strconv.Itoa(frame))
}

func readRecord(pattern string, frame int) (r record, found bool) {
	text, err := os.ReadFile(recordPath(pattern, frame))
	if err != nil {
		return r, false
	}
	const needed = 3 // an older record has no passes
	n, _ := fmt.Sscan(string(text), &r.length, &r.recipe, &r.contents, (*uint16)(&r.passes))
	return r, n >= needed
}

func (f Film) writeRecord(pattern string, frame int, recipe string, passes PassSet) error {
	contents, err := hashOfFiles(passes.files(FramePath(pattern, frame)))
	if err != nil {
		return err
	}
	return record{f.Length, recipe, contents, passes}.write(recordPath(pattern, frame))
}

// restorer returns a function that writes a frame's present record again, if its files are then still the same.
// Without it, a render that is stopped would leave an older frame that Karst no longer knows as its own, and never removes.
func restorer(pattern string, frame int) func() error {
	r, found := readRecord(pattern, frame)
	return func() error {
		if contents, err := hashOfFiles(r.passes.files(FramePath(pattern, frame))); found && err == nil && contents == r.contents {
			return r.write(recordPath(pattern, frame))
		}
		return nil
	}
}

func (r record) write(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, fmt.Appendln(nil, r.length, r.recipe, r.contents, uint16(r.passes)))
}

func hashOfFiles(paths []string) (string, error) {
	h := sha256.New()
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		_, err = io.Copy(h, file)
		if err = errors.Join(err, file.Close()); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil)), nil
}

// recipe returns a hash of all that the frames depend on. It leaves out paths and the range, which differ between machines.
// voxels is from [hashOfWorld].
func (f Film) recipe(p Picture, voxels string) string {
	h := sha256.New()
	note := func(values ...any) { _, _ = fmt.Fprintln(h, values...) } // a hash cannot fail
	note(f.TurnsLight, f.route != nil && f.route.Routed())
	note(f.Length, f.Rate, p.Width, p.Height, p.View, p.Cut, p.Samples, p.Denoise, p.Transparent, p.TileSide)
	if p.Lid.On {
		note(p.Lid)
	}
	if p.Bits != 0 || p.Passes != 0 {
		note(p.Bits, p.Passes, p.OcclusionReach, p.masks().notes())
	}
	for _, key := range f.Keys {
		l, _ := key.Look.Carried() // the renderer tells of a file that cannot be read
		l = l.WithFiles(func(file property.File) property.File {
			if file.Contents != nil {
				file.Path = fmt.Sprintf("%x", sha256.Sum256([]byte(*file.Contents)))
			}
			return file
		})
		key.Camera.Name, key.Camera.Look, key.Camera.Globe = "", "", world.Globe{}
		note(key.Camera, string(l.TOML()))
	}
	note(p.Lights.Lamps(), voxels)
	return fmt.Sprintf("%x", h.Sum(nil))
}

func hashOfWorld(w *world.World) string {
	h := sha256.New()
	note := func(values ...any) { _, _ = fmt.Fprintln(h, values...) } // a hash cannot fail
	note(w.Materials, w.VoxelMetres, w.Home)
	for _, l := range w.Layers {
		switch {
		case l.Hidden:
		case l.Generator != nil:
			note(l.Generator.Spec().Fingerprint())
		default:
			for chunk := range l.Sculpt.Chunks() {
				note(chunk, sha256.Sum256(l.Sculpt.Packed(chunk)))
			}
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// recipes returns the recipe of each frame. That of an animation also covers the world as the frame shows it.
func (f Film) recipes(ctx context.Context, p Picture) func(frame int) (string, error) {
	hashed, voxels, known := p.World, hashOfWorld(p.World), map[[2]float64]string{}
	shared := f.recipe(p, voxels)
	if a := f.Animation; a != nil && f.newMeter() != nil && graded(p.View) && f.Keys[0].Look.Exposure.Metered {
		shared += fmt.Sprint(a.LookTracks) // any key may change a reading of the meter
		for o := range a.Objects.Animated() {
			shared += fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, o.Keys, o.Tracks)))
		}
	}
	shared = fmt.Sprintf("%x", sha256.Sum256([]byte(shared)))
	return func(frame int) (string, error) {
		if f.Animation == nil {
			return shared, nil
		}
		whole, part := f.Animation.timeOf(frame, f.Rate)
		at := [2]float64{float64(whole), part}
		if known[at] == "" {
			now, picture, err := f.posed(ctx, p, frame)
			if err != nil {
				return "", err
			}
			if picture.World != hashed {
				hashed, voxels = picture.World, hashOfWorld(picture.World)
			}
			known[at] = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, shared, f.orbits(), f.Animation.keysHour(), now.recipe(picture, voxels))))
		}
		return known[at], nil
	}
}

// Due returns the frames that [Studio.WriteFilm] would render.
func (f Film) Due(ctx context.Context, p Picture, pattern string) ([]int, error) {
	if f.Animation != nil {
		f.Animation = new(*f.Animation) // posing changes it
	}
	return f.due(pattern, f.recipes(ctx, p))
}

// Recorded reports whether a frame has been finished, with whatever settings.
func Recorded(pattern string, frame int) bool {
	_, found := readRecord(pattern, frame)
	return found
}

// Forget has some frames count as never rendered. Their files stay until they are.
func Forget(pattern string, frames []int) error {
	for _, frame := range frames {
		if err := remove(recordPath(pattern, frame)); err != nil {
			return err
		}
	}
	return nil
}

// due returns the frames of the range that have to be rendered.
func (f Film) due(pattern string, recipeOf func(frame int) (string, error)) (frames []int, err error) {
	for frame := f.First; frame <= f.Last; frame++ {
		if r, found := readRecord(pattern, frame); found && f.Resume {
			path := FramePath(pattern, frame)
			recipe, err := recipeOf(frame)
			if err != nil {
				return nil, err
			}
			switch contents, err := hashOfFiles(r.passes.files(path)); {
			case err != nil:
			case contents != r.contents:
				return nil, fmt.Errorf("%s has been changed since it was rendered, so it may not be of this film; move it away, or choose a range without it", path)
			case r.recipe == recipe:
				continue
			}
		}
		frames = append(frames, frame)
	}
	return frames, nil
}

// leftovers returns the frames past the film's end that a longer one of its name wrote, and that are unchanged since.
func (f Film) leftovers(pattern string) (frames []int) {
	entries, _ := os.ReadDir(filepath.Dir(recordPath(pattern, 0))) // there are none before the first frame
	for _, entry := range entries {
		if frame, err := strconv.Atoi(entry.Name()); err == nil && frame > f.Length {
			r, found := readRecord(pattern, frame)
			if contents, err := hashOfFiles(r.passes.files(FramePath(pattern, frame))); found && err == nil && contents == r.contents {
				frames = append(frames, frame)
			}
		}
	}
	return frames
}

// removeLeftovers waits until the film is whole, so that one frame with a mistaken length costs no others.
func (f Film) removeLeftovers(pattern string) error {
	for frame := f.Length; frame >= 1; frame-- {
		if r, _ := readRecord(pattern, frame); r.length != f.Length {
			return nil
		}
	}
	for _, frame := range f.leftovers(pattern) {
		r, _ := readRecord(pattern, frame)
		for _, path := range append(r.passes.files(FramePath(pattern, frame)), recordPath(pattern, frame)) {
			if err := remove(path); err != nil {
				return fmt.Errorf("the film is written, but a frame of a longer one is left: %w", err)
			}
		}
	}
	return nil
}

// remove takes no offence at a file that is not there, since another machine may have been first.
func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
