package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"karst/exchange"
	"karst/projects"
	"karst/render"
	"karst/render/gpu"
	"karst/render/look"
	"karst/render/offline"
	"karst/scene"
	"karst/viewport"
	"karst/world"
)

// cameraFlags choose where a picture is taken from.
type cameraFlags struct {
	Camera string   `placeholder:"NAME" help:"One of the world's named cameras. By default the saved view, or else one that frames the world."`
	Eye    *point   `placeholder:"X,Y,Z" help:"Where the camera is, in voxels, Z up."`
	Target *point   `placeholder:"X,Y,Z" help:"What it looks at."`
	FOV    *float64 `placeholder:"DEGREES" xor:"fov" help:"The vertical field of view."`

	sweeps bool // what is framed is the whole animation
}

func (f cameraFlags) camera(state projects.State, size pictureSize) (world.Camera, error) {
	c := state.View
	if f.Camera != "" {
		cameras := state.Document().Cameras()
		i := slices.IndexFunc(cameras, func(c world.Camera) bool { return c.Name == f.Camera })
		if i < 0 {
			i = slices.IndexFunc(cameras, func(c world.Camera) bool { return strings.EqualFold(c.Name, f.Camera) })
		}
		if i < 0 {
			var names []string
			for _, c := range cameras {
				names = append(names, strconv.Quote(c.Name))
			}
			return c, fmt.Errorf("there is no camera %q; the world has %s", f.Camera, cmp.Or(strings.Join(names, ", "), "none"))
		}
		c = cameras[i]
	}
	framed := c.FOV == 0
	if framed {
		c.FOV = viewport.OpeningFOV(state.Document())
	}
	if f.FOV != nil {
		c.FOV = *f.FOV
	}
	if framed && c.FOV > 0 && c.FOV < 180 {
		d, fov, aspect := state.Document(), c.FOV, float64(size.width)/float64(size.height)
		if c = viewport.OverviewOf(d.Sweep(), fov, aspect); !f.sweeps {
			c = viewport.Opening(d, world.NewStore(world.StoreOptions{}), fov, aspect)
		}
		c.Orthographic = state.View.Orthographic
	}
	c.Globe = state.World().Globe()
	if f.Eye != nil {
		c.Eye = *f.Eye
	}
	if f.Target != nil {
		c.Target = *f.Target
	}
	if err := render.CheckCamera(c); err != nil {
		return c, usageError{err}
	}
	return c, nil
}

type renderCommand struct {
	worldArgument
	Out  string       `arg:"" help:"A .png, as displayed, or an .exr or .pfm of linear radiance before exposure. A film may also be a .gif or, with ffmpeg, an .mp4, a .webm or a .mov."`
	Size *pictureSize `placeholder:"WxH" help:"In pixels, up to 16384 a side. By default 1280x720."`
	cameraFlags
	lensFlags
	Cutaway        region          `placeholder:"X0,Y0,Z0:X1,Y1,Z1" help:"Hide the voxels of a box from the eye, though not from the light."`
	Samples        *int            `placeholder:"N" xor:"count" help:"The unbiased path tracer, with N samples a pixel and no denoising."`
	Frames         *int            `placeholder:"N" xor:"count" help:"The Nth frame of the viewport's denoised picture. By default 256, or 8 with no GPU."`
	Bounces        *int            `placeholder:"N" help:"0 is emission and direct light only."`
	Quality        string          `placeholder:"NAME" help:"How --frames is traced: one of ${qualities}. By default the look's own, or full size without --frames."`
	Look           string          `placeholder:"NAME" help:"One of the project's looks, one of ${looks}, one in your looks folder, or a .toml file. By default the camera's, or else the world's own."`
	Set            []string        `placeholder:"KEY=VALUE" sep:"none" help:"Change a setting of the look, such as exposure.ev=1 or sky.hour=17."`
	Transparent    bool            `help:"Leave out the sky behind the world, in a .png or an .exr."`
	Tile           int             `placeholder:"PIXELS" help:"The side of a tile; smaller ones take less GPU memory. By default 1280, for pictures over 2560x1600."`
	Bits           int             `placeholder:"N" help:"Of each channel: 8 or 16 in a .png, and 32 or 16 in an .exr. By default the first."`
	Passes         offline.PassSet `placeholder:"LIST" help:"Also write these, with commas between: ${passes}, or all. They are layers of an .exr, and else files beside OUT."`
	OcclusionReach float64         `placeholder:"VOXELS" help:"How near a thing must be to darken the occlusion pass. By default 16."`
	filmFlags
	View string `placeholder:"NAME" help:"One of ${views}. By default lit."`
	metricsFlags
	forceFlag

	shotLook *look.Look // stands in for the project's look and its fog
}

// Help is the longer text of render --help.
func (*renderCommand) Help() string {
	return "The world may also be the .toml beside a screenshot, which gives the defaults that make that picture again."
}

// picture returns what the flags say of it over what a screenshot's companion does. It still lacks its world, camera and look.
func (c *renderCommand) picture(shot offline.Shot) (p offline.Picture, err error) {
	p = offline.Picture{Scene: shot.Scene, Denoise: c.Samples == nil, Transparent: c.Transparent, TileSide: c.Tile}
	p.Bits, p.Passes, p.OcclusionReach = c.Bits, c.Passes, c.OcclusionReach
	size := cmp.Or(c.Size, &pictureSize{cmp.Or(p.Width, 1280), cmp.Or(p.Height, 720)})
	p.Width, p.Height, p.Samples = size.width, size.height, *cmp.Or(c.Samples, c.Frames, new(max(shot.Frames, 0)))
	p.Cut = cmp.Or(world.Box(c.Cutaway), p.Cut)
	p.Lid.On = p.Lid.On && p.Cut.Empty()
	if c.View != "" {
		p.View, err = render.ParseView(c.View)
	}
	if cmp.Or(c.Samples, c.Frames) != nil && p.Samples < 1 {
		err = errors.New("--samples and --frames must be at least 1")
	}
	if err = cmp.Or(err, p.Check(c.Out)); err != nil {
		return p, usageError{err}
	}
	return p, nil
}

func (c *renderCommand) Run(e *env) (err error) {
	if err := c.takeFilm(); err != nil {
		return err
	}
	var shot offline.Shot
	reads := []string{c.World}
	if extension(c.World) == look.Extension {
		if shot, err = offline.ReadShot(c.World); err != nil {
			return err
		}
		c.World = shot.World
	}
	p, err := c.picture(shot)
	if err != nil {
		return err
	}
	c.fitVideo(e, &p)
	store := e.newStore()
	defer store.Close()
	state, err := c.load(e, store)
	if err != nil {
		return err
	}
	d := state.Document()
	p.Document = d
	if p.World, p.Lights = d.World, render.NewLights(d.Lamps()...); shot.World != "" {
		view := shot.Scene.Camera
		view.Orthographic = false // a companion may give the projection alone
		state.View, c.shotLook = cmp.Or(view, state.View), new(carriedFrom(shot.Scene.Look, d.Files()))
		state.View.Orthographic = shot.Scene.Orthographic()
	}
	key, err := c.key(state, c.cameraFlags, p)
	if err != nil {
		return err
	}
	p.Camera, p.Look = key.Camera, key.Look
	if p.Camera.Panorama && c.Size == nil && !shot.Scene.Camera.Panorama {
		p.Width, p.Height = panoramaSize.width, panoramaSize.height
	}
	film, err := c.film(state, p)
	if err != nil {
		return err
	}
	reads = append(reads, exchange.Document{State: state, Path: c.World}.Reads()...)
	if err := c.checkOutputs(reads, d, p, film); err != nil {
		return err
	}
	frames := func() error { return c.renderHere(e, store, state, p, film) }
	if film == nil {
		return frames()
	} else if c.Submit != "" {
		frames = func() error { return c.submit(e, state, p, film) }
	}
	return c.shoot(e, store, p, film, frames)
}

func (c *renderCommand) renderHere(e *env, store *world.Store, state projects.State, p offline.Picture, film *offline.Film) error {
	device, err := e.openDevice(nil)
	if err != nil {
		return err
	}
	defer device.Close()
	r, err := render.New(device, render.Options{Store: store, BudgetBytes: int64(e.GPUMemory)})
	if err != nil {
		return err
	}
	defer r.Close()
	p.Samples = cmp.Or(p.Samples, c.taskSamples, offline.DefaultSamples(device.Info()))
	return c.draw(e, r, device.Info(), state, p, film)
}

// key returns the view from a camera, as the command's flags change it.
func (c *renderCommand) key(state projects.State, from cameraFlags, p offline.Picture) (key offline.Key, err error) {
	from.sweeps = c.Animation
	if key.Camera, err = c.view(state, from, pictureSize{p.Width, p.Height}, c.Turntable); err != nil {
		return key, err
	}
	key.Look, err = c.look(state.Document(), key.Camera)
	return key, err
}

// checkOutputs guards the world's files, which are in reads, and those of the looks.
func (c *renderCommand) checkOutputs(reads []string, d *scene.Document, p offline.Picture, film *offline.Film) error {
	reads = append(append(reads, c.lookFile(d)), exchange.LookFiles(p.Look)...)
	outputs := []string{c.Out}
	if film != nil {
		outputs = film.Paths(c.Out)
		for _, key := range film.Keys {
			reads = append(reads, exchange.LookFiles(key.Look)...)
		}
	}
	outputs = p.Files(outputs...)
	if c.video != "" {
		outputs = film.VideoPaths(c.video)
	}
	if c.Metrics != "" {
		outputs = append(outputs, c.Metrics)
	}
	return c.guard(reads...).Check(outputs...)
}

func (c *renderCommand) draw(e *env, r *render.Renderer, device gpu.Info, state projects.State, p offline.Picture, film *offline.Film) (err error) {
	report, end := e.progress("rendering")
	studio, start := offline.Studio{Renderer: r, Progress: report}, time.Now()
	if film == nil {
		err = studio.Write(e.ctx, p, c.Out)
	} else {
		_, err = studio.WriteFilm(e.ctx, p, *film, c.Out)
	}
	if end(); err != nil {
		return err
	}
	if stream := studio.Metrics.Stream; stream.Reduced {
		e.warn(fmt.Sprintf("GPU memory is short, so full detail reaches only %.0f voxels; --gpu-memory raises the budget", stream.Detail))
	}
	return c.measure(e, state, rendered{r, device, p.Scene, p.Samples, time.Since(start), studio.Metrics})
}

// lookFile returns the file that --look stands for, or "" if none does. The user's own comes before a preset.
func (c *renderCommand) lookFile(d *scene.Document) string {
	if _, own := d.Looks[c.Look]; own || c.Look == "" {
		return ""
	}
	if extension(c.Look) == look.Extension {
		return c.Look
	}
	folder := userDirs().Looks
	path := filepath.Join(folder, c.Look+look.Extension)
	if _, err := os.Lstat(path); folder == "" || errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return path
}

// chosenLook returns the look that --look names, before any changes.
func (c *renderCommand) chosenLook(d *scene.Document, camera world.Camera) (look.Look, error) {
	if c.Look == "" && camera.Look == "" && c.shotLook != nil {
		return *c.shotLook, nil
	} else if c.Look == "" {
		return d.LookFrom(camera)
	}
	if path := c.lookFile(d); path != "" {
		l, err := look.ReadFile(path)
		return d.Pictured(d.Keyed(l)), err
	}
	l, unknown := d.NamedLook(c.Look)
	if unknown == nil {
		return d.Pictured(d.Keyed(l)), nil
	}
	if len(d.Looks) > 0 {
		unknown = fmt.Errorf("%w; the project's are %s", unknown, strings.Join(slices.Sorted(maps.Keys(d.Looks)), ", "))
	}
	return l, usageError{unknown}
}

func (c *renderCommand) look(d *scene.Document, camera world.Camera) (look.Look, error) {
	l, err := c.chosenLook(d, camera)
	if err != nil {
		return l, err
	}
	if c.Quality != "" {
		if l.Quality, err = look.QualityPreset(c.Quality); err != nil {
			return l, usageError{err}
		}
	} else if c.Frames == nil {
		l.Quality = look.Default().Quality
	}
	if err := setEach(c.settings(), l.SetGiven); err != nil {
		return l, usageError{err}
	}
	return l, nil
}

// settings returns each KEY=VALUE that the flags give the look.
func (c *renderCommand) settings() []string {
	if c.Bounces == nil {
		return c.Set
	}
	return append(slices.Clip(c.Set), fmt.Sprint("light.bounces=", *c.Bounces))
}
