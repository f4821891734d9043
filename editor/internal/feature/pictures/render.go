package pictures

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/render"
	"karst/render/look"
	"karst/render/offline"
	"karst/scene"
	"karst/world"
)

// renderChoices returns what the dialog describes. The film is nil for a single picture.
func (e *Pictures) renderChoices() (p offline.Picture, film *offline.Film, err error) {
	x := &e.choices
	p = offline.Picture{Scene: e.Stage.Scene(), Samples: int(x.samples), Denoise: x.denoise, Transparent: x.transparent}
	p.Width, p.Height, p.View = int(x.width), int(x.height), render.Lit
	p.Bits, p.Passes, p.OcclusionReach, p.Document = x.bits(), x.passes, float64(x.reach), e.Doc.Shown()
	cameras := []scene.ID{x.camera}
	if x.kind == renderPath {
		cameras = x.stops
	}
	keys := make([]offline.Key, len(cameras))
	for i, id := range cameras {
		keys[i], err = e.seenFrom(id)
		if err != nil {
			return p, nil, err
		}
		keys[i].Look.Quality = look.Default().Quality
	}
	p.Camera, p.Look = keys[0].Camera, keys[0].Look
	if cameras[0] != 0 {
		p.Cut, p.Lid = world.Box{}, render.Lid{} // the cutaway is the view's
	}
	if x.kind != renderStill {
		film = &offline.Film{Keys: keys, Length: int(x.length), First: int(x.first), Last: int(x.last), Rate: float64(x.rate), Resume: x.resume}
		film.TurnsLight = x.turnsLight && x.kind == renderTurntable
		if x.animated && (x.plays || x.kind == renderAnimation) {
			film.Animation = &offline.Animation{Document: e.Doc.Shown(), Orbits: x.kind == renderTurntable}
			if x.kind != renderPath {
				film.Animation.Camera = x.camera
			}
		}
		err = cmp.Or(film.Check(), x.fitVideo(&p, film))
	}
	return p, film, cmp.Or(err, p.Check(x.pattern()), p.World.Err())
}

// seenFrom returns a camera with its look. That of id 0 is the view.
func (e *Pictures) seenFrom(id scene.ID) (key offline.Key, err error) {
	d := e.Doc.Shown()
	key = offline.Key{Camera: e.Stage.Camera(), Look: e.Stage.Look()}
	if p, found := d.Objects.Lookup(id); found {
		key.Camera = scene.CameraOf(p)
	}
	if key.Camera.Look != "" && id != 0 {
		key.Look, err = d.LookFrom(key.Camera)
	}
	return key, err
}

func (e *Pictures) startRender() {
	p, film, err := e.renderChoices()
	if e.Notices.Failed(err) {
		return
	}
	path, g, shoot := e.path(), guard.Of(e.Env), e.shootOf(film)
	outputs := []string{path}
	if film != nil {
		outputs = shoot.outputs()
	}
	start := func() { e.render(p, shoot, path) }
	e.Jobs.Attempt("Checking the render's files", shell.ClickPatience, func(ctx context.Context, _ func(float64)) func() {
		err := g.Check(p.Files(outputs...)...)
		return func() {
			if ctx.Err() == nil && !guard.AsksToReplace(e.Env, err, start) && !e.Notices.Failed(err) {
				start()
			}
		}
	})
}

func (e *Pictures) render(p offline.Picture, film *shoot, path string) {
	name, aside := fileAndFolder(path), e.Stage.Picture.Aside()
	e.closeResult()
	j := e.Jobs.Start("Rendering", func(ctx context.Context, report func(float64)) func() {
		made, reduced := take{name: name, path: path}, false
		err := aside(func(r *render.Renderer) (err error) {
			studio := offline.Studio{Renderer: r, Progress: report}
			if film == nil {
				err = studio.Write(ctx, p, path)
			} else {
				made, err = film.run(ctx, &studio, p)
			}
			reduced = studio.Metrics.Stream.Reduced
			return err
		})
		if err == nil && film == nil {
			made.preview = previewOf(path)
		}
		return func() {
			for _, notice := range made.notices {
				e.Notices.Toast(kit.Warning, words.Sentence(notice))
			}
			switch {
			case errors.Is(err, context.Canceled) && made.frames > 0:
				e.Notices.Toast(kit.Info, "The render was cancelled after "+made.name+".")
			case errors.Is(err, context.Canceled):
				e.Notices.Toast(kit.Info, "The render was cancelled.")
			case err != nil:
				e.Dialogs.Tell("The render failed", words.Sentence(err.Error()))
			case reduced:
				e.Notices.Toast(kit.Warning, "Rendered "+made.name+". GPU memory was short, so the distance is coarser.")
			default:
				e.showResult(made)
			}
		}
	})
	j.Loss = "Frames that are finished stay, but a picture that is half done is lost."
	e.running = append(e.running, underWay{job: j})
}

// fileAndFolder names a file for a sentence that must lead the user to it.
func fileAndFolder(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	return filepath.Base(path) + " in " + filepath.Dir(path)
}
