package editor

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
	"karst/render"
	"karst/render/look"
	"karst/render/offline"
	"karst/world"
)

// screenshotFolder is made beside the project.
const screenshotFolder = "screenshots"

type screenshotState struct {
	due     bool // the viewport is drawn without aids until it has been taken
	writing bool
	// Screenshots of one world share one copy of it.
	world     *world.World
	worldPath string
}

func (e *Editor) askScreenshot() { e.shots.due = true }

// screenshotStem returns a path without an extension that no screenshot has.
func (e *Editor) screenshotStem() string {
	folder := filepath.Join(filepath.Dir(e.doc.beside("")), screenshotFolder)
	if e.doc.path() == "" && e.dirs.Pictures != "" {
		folder = e.dirs.Pictures
	}
	for n := 1; ; n++ {
		stem, free := filepath.Join(folder, fmt.Sprintf("%s-%04d", e.doc.name(), n)), true
		for _, extension := range []string{".png", look.Extension, projects.Extension} {
			_, err := os.Stat(stem + extension)
			free = free && err != nil
		}
		if free {
			return stem
		}
	}
}

// takeScreenshot saves the picture of a scene that has just been drawn, once it is whole and at its full size.
func (e *Editor) takeScreenshot(scene render.Scene) {
	s, status := &e.shots, e.scene.status
	if !s.due || s.writing || e.scene.err == nil && status.Busy && (!status.Full || status.Loading || status.Samples == 0) {
		return
	}
	s.due, e.restless = false, true
	picture, err := e.scene.renderer.Screen()
	if e.failed(errors.Join(e.scene.err, err)) {
		return
	}
	scene.Look.Quality = look.Default().Quality
	// The eye may still be adapting, which no render could know.
	if reading, metered := e.scene.renderer.Metering(); metered && scene.Look.Exposure.Metered {
		scene.Look.Exposure.Lock, scene.Look.Exposure.LockedAt = true, math.Round(1000*reading.Stops)/1000
	}
	stem := e.screenshotStem()
	shot := offline.Shot{World: stem + projects.Extension, Scene: scene, Frames: max(status.Samples, 1)}
	if _, err := os.Stat(s.worldPath); err == nil && s.world == scene.World && filepath.Dir(s.worldPath) == filepath.Dir(stem) {
		shot.World = s.worldPath
	}
	s.writing = true
	e.startJob("Saving the screenshot", func(context.Context, func(float64)) func() {
		err := writeScreenshot(stem, picture, shot)
		return func() {
			if s.writing = false; !e.failed(err) {
				s.world, s.worldPath = scene.World, shot.World
				e.kit.Toast(kit.Success, "Saved "+filepath.Base(stem)+".png in "+filepath.Dir(stem)+".")
			}
		}
	}).mustEnd = true
}

// writeScreenshot keeps a copy of the world, unless an earlier screenshot did, because the project will change.
func writeScreenshot(stem string, picture image.Image, shot offline.Shot) error {
	if err := os.MkdirAll(filepath.Dir(stem), 0o777); err != nil {
		return fmt.Errorf("the screenshot was not saved: %w", err)
	}
	if err := atomicfile.Write(stem+".png", func(f *os.File) error { return png.Encode(f, picture) }); err != nil {
		return err
	}
	if strings.TrimSuffix(shot.World, projects.Extension) == stem {
		state := projects.NewState(shot.Scene.World)
		state.View, state.Look = shot.Scene.Camera, shot.Scene.Look
		if err := projects.Write(context.Background(), shot.World, state, nil); err != nil {
			return err
		}
	}
	return shot.WriteFile(stem + look.Extension)
}
