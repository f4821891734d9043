package pictures

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"

	"karst/editor/internal/kit"
	"karst/internal/atomicfile"
	"karst/projects"
	"karst/render/look"
	"karst/render/offline"
	"karst/scene"
)

// screenshotFolder is made beside the project.
const screenshotFolder = "screenshots"

// screenshots is those of one document. The picture is bare from when one is asked for until it is taken.
type screenshots struct {
	writing bool
	// Screenshots of one world with the same objects share one copy of it.
	copied   scene.Document
	copyPath string
}

// screenshotStem returns a path without an extension that no screenshot has.
func (e *Pictures) screenshotStem() string {
	folder := filepath.Join(filepath.Dir(e.Doc.Beside("")), screenshotFolder)
	if e.Doc.Path() == "" && e.Dirs.Pictures != "" {
		folder = e.Dirs.Pictures
	}
	for n := 1; ; n++ {
		stem, free := filepath.Join(folder, fmt.Sprintf("%s-%04d", e.Doc.Name(), n)), true
		for _, extension := range []string{".png", look.Extension, projects.Extension} {
			_, err := os.Stat(stem + extension)
			free = free && err != nil
		}
		if free {
			return stem
		}
	}
}

// takeScreenshot saves the picture that has just been drawn, if one is due, once it is whole and at its full size.
func (e *Pictures) takeScreenshot() {
	s, p := e.shots, &e.Stage.Picture
	if !p.Bare || s.writing || p.Err == nil && p.Status.Busy && (!p.Status.Full || p.Status.Loading || p.Status.Samples == 0) {
		return
	}
	p.Bare, e.Stage.Restless = false, true
	picture, err := p.Renderer.Screen()
	if e.Notices.Failed(errors.Join(p.Err, err)) {
		return
	}
	d, stem := e.Doc.Shown(), e.screenshotStem()
	shot := offline.Shot{World: stem + projects.Extension, Scene: p.Last, Frames: max(p.Status.Samples, 1)}
	l := &shot.Scene.Look
	l.Quality = look.Default().Quality
	// The eye may still be adapting, which no render could know.
	if reading, metered := p.Metering(); metered && l.Exposure.Metered {
		l.Exposure.Lock, l.Exposure.LockedAt = true, math.Round(1000*reading.Stops)/1000
	}
	if _, err := os.Stat(s.copyPath); err == nil && s.copied.World == d.World && s.copied.Objects == d.Objects && filepath.Dir(s.copyPath) == filepath.Dir(stem) {
		shot.World = s.copyPath
	}
	s.writing = true
	e.Jobs.Start("Saving the screenshot", func(context.Context, func(float64)) func() {
		err := writeScreenshot(stem, picture, shot, d)
		return func() {
			s.writing = false
			if !e.Notices.Failed(err) {
				s.copied, s.copyPath = *d, shot.World
				e.Notices.Toast(kit.Success, "Saved "+fileAndFolder(stem+".png")+".")
			}
		}
	}).MustEnd = true
}

// writeScreenshot keeps a copy of the document, unless an earlier screenshot did, because the project will change.
func writeScreenshot(stem string, picture image.Image, shot offline.Shot, d *scene.Document) error {
	if err := os.MkdirAll(filepath.Dir(stem), 0o777); err != nil {
		return fmt.Errorf("the screenshot was not saved: %w", err)
	}
	if err := atomicfile.Write(stem+".png", func(f *os.File) error { return png.Encode(f, picture) }); err != nil {
		return err
	}
	if strings.TrimSuffix(shot.World, projects.Extension) == stem {
		copied, err := d.WithLook(shot.Scene.Look)
		if err != nil {
			return err
		}
		state := projects.NewState(copied)
		state.View = shot.Scene.Camera
		if _, err := projects.Share(context.Background(), shot.World, state, nil); err != nil {
			return err
		}
	}
	return shot.WriteFile(stem + look.Extension)
}
