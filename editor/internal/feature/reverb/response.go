package reverb

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/internal/atomicfile"
	"karst/sound/acoustics"
	"karst/world"
)

func (e *reverb) askForResponse() {
	view, eye := e.Doc.View(), e.Stage.Rig.Camera().Eye
	if id := view.At(world.PosAt(eye)); id != world.Air && view.World.Materials.At(id).Collides() {
		e.Notices.Toast(kit.Warning, "The camera is inside rock. Move it to where you want to listen.")
		return
	}
	q := shell.FileQuestion{Purpose: shell.SaveFile, Title: "Save an impulse response", Suggestion: e.Doc.Beside("-reverb.wav"), Kind: "Sounds", Extensions: []string{"wav"}}
	e.Dialogs.AskFile(q, func(path string) {
		if !strings.EqualFold(filepath.Ext(path), ".wav") {
			path += ".wav"
		}
		guard.Write(e.Env, path, func() { e.saveResponse(view, eye, path) })
	})
}

func (e *reverb) saveResponse(view world.View, at [3]float64, path string) {
	e.Jobs.Start("Recording the reverberation", func(ctx context.Context, _ func(float64)) func() {
		r, err := acoustics.NewSpace(view, at, acoustics.Options{Rays: acoustics.ResponseRays}).Response(ctx, acoustics.Take{Stereo: true, Wet: true})
		heard := err == nil && (r.Echoes != nil || r.Level != acoustics.Bands{})
		if heard {
			wav, _ := r.WAV()
			err = atomicfile.WriteBytes(path, wav)
		}
		return func() {
			switch {
			case ctx.Err() != nil || e.Notices.Failed(err):
			case !heard:
				e.Notices.Toast(kit.Warning, "Nothing echoes where the camera is, so nothing was saved.")
			default:
				e.Notices.Toast(kit.Success, fmt.Sprintf("Saved %s, which rings for %.1f s.", filepath.Base(path), r.RT60[acoustics.Mid]))
			}
		}
	}).Loss = "The impulse response is not saved yet."
}
