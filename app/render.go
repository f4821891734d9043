package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"karst/projects"
	"karst/render"
	"karst/render/gpu"
	"karst/render/look"
	"karst/viewport"
	"karst/world"
)

// cameraFlags choose where a picture is taken from.
type cameraFlags struct {
	Camera string   `placeholder:"NAME" help:"One of the world's named cameras. By default the saved view, or else one that frames the world."`
	Eye    *point   `placeholder:"X,Y,Z" help:"Where the camera is, in voxels, Z up. Write negative values as --eye=-5,0,0."`
	Target *point   `placeholder:"X,Y,Z" help:"What it looks at."`
	FOV    *float64 `placeholder:"DEGREES" help:"The vertical field of view."`
}

func (f cameraFlags) camera(state projects.State, size pictureSize) (world.Camera, error) {
	c := state.View
	if f.Camera != "" {
		i := slices.IndexFunc(state.Cameras, func(c world.Camera) bool { return strings.EqualFold(c.Name, f.Camera) })
		if i < 0 {
			var names []string
			for _, c := range state.Cameras {
				names = append(names, strconv.Quote(c.Name))
			}
			return c, fmt.Errorf("there is no camera %q; the world has %s", f.Camera, cmp.Or(strings.Join(names, ", "), "none"))
		}
		c = state.Cameras[i]
	}
	framed := c.FOV == 0
	if c.FOV = cmp.Or(c.FOV, viewport.DefaultFOV); f.FOV != nil {
		c.FOV = *f.FOV
	}
	if framed && c.FOV > 0 && c.FOV < 180 {
		c = viewport.Overview(state.World(), c.FOV, float64(size.width)/float64(size.height))
	}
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
	Out  string      `arg:"" help:"A .png, as displayed, or a .pfm of linear radiance before exposure."`
	Size pictureSize `default:"1280x720" placeholder:"WxH" help:"In pixels."`
	cameraFlags
	Samples *int     `placeholder:"N" xor:"count" help:"The unbiased path tracer, with N samples a pixel and no denoising."`
	Frames  *int     `placeholder:"N" xor:"count" help:"The Nth frame of the viewport's denoised picture. By default 256, or 8 with no GPU."`
	Bounces *int     `placeholder:"N" help:"0 is emission and direct light only."`
	Quality string   `placeholder:"NAME" help:"How --frames is traced: one of ${qualities}. By default the look's own, or full size without --frames."`
	Look    string   `placeholder:"NAME" help:"One of ${looks}, one of the project's, or a .toml file. By default the world's own."`
	Set     []string `placeholder:"KEY=VALUE" sep:"none" help:"Change a setting of the look, such as exposure.ev=1 or sky.hour=17."`
	View    string   `default:"lit" placeholder:"NAME" help:"One of ${views}."`
	metricsFlags
}

func (c *renderCommand) Run(e *env) error {
	view, err := render.ParseView(c.View)
	switch kind := extension(c.Out); {
	case err != nil:
		return usageError{err}
	case kind != ".png" && kind != ".pfm":
		return usagef("%s: Karst renders to .png and .pfm, and goes by the extension", c.Out)
	case c.Samples != nil && *c.Samples < 1 || c.Frames != nil && *c.Frames < 1:
		return usagef("--samples and --frames must be at least 1")
	}
	if err := errors.Join(checkFolder(c.Out), checkFolder(c.Metrics)); err != nil {
		return err
	}
	store := e.newStore()
	defer store.Close()
	state, err := c.load(e, store)
	if err != nil {
		return err
	}
	scene := render.Scene{World: state.World(), View: view, Width: c.Size.width, Height: c.Size.height}
	if scene.Look, err = c.look(state); err != nil {
		return err
	}
	if scene.Camera, err = c.camera(state, c.Size); err != nil {
		return err
	}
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
	return c.draw(e, r, device.Info(), state, scene)
}

func (c *renderCommand) draw(e *env, r *render.Renderer, device gpu.Info, state projects.State, scene render.Scene) error {
	o := render.StillOptions{Samples: 256, Denoise: c.Samples == nil}
	if count := cmp.Or(c.Samples, c.Frames); count != nil {
		o.Samples = *count
	} else if device.Kind == gpu.Software {
		o.Samples = 8
	}
	report, end := e.progress("rendering")
	start := time.Now()
	o.Progress = report
	err := r.Still(e.ctx, scene, o)
	if end(); err != nil {
		return err
	}
	if stream := r.Metrics().Stream; stream.Reduced {
		e.warn(fmt.Sprintf("GPU memory is short, so full detail reaches only %.0f voxels; --gpu-memory raises the budget", stream.Detail))
	}
	still := rendered{r, device, scene, o.Samples, time.Since(start)}
	if err := c.write(r, scene); err != nil {
		return err
	}
	return c.measure(e, state, still)
}

func (c *renderCommand) write(r *render.Renderer, scene render.Scene) error {
	if extension(c.Out) == ".pfm" {
		radiance, err := r.Radiance()
		if err != nil {
			return err
		}
		return writePFM(c.Out, scene.Width, radiance)
	}
	screen, err := r.Screen()
	if err != nil {
		return err
	}
	return writePNG(c.Out, screen)
}

// maxLookBytes is far above any look, and stops a wrong file from being read whole.
const maxLookBytes = 1 << 20

func readLook(path string) (look.Look, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return look.Look{}, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	} else if err != nil {
		return look.Look{}, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, maxLookBytes))
	if err != nil {
		return look.Look{}, err
	}
	l, err := look.Parse(text)
	if err != nil {
		return l, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

func (c *renderCommand) look(state projects.State) (l look.Look, err error) {
	switch own, named := state.Looks[c.Look]; {
	case c.Look == "":
		l = state.Look
	case named:
		l = own
	case extension(c.Look) == ".toml":
		if l, err = readLook(c.Look); err != nil {
			return l, err
		}
	default:
		if l, err = look.Preset(c.Look); err != nil {
			return l, usageError{err}
		}
	}
	if c.Quality != "" {
		if l.Quality, err = look.QualityPreset(c.Quality); err != nil {
			return l, usageError{err}
		}
	} else if c.Frames == nil {
		l.Quality = look.Default().Quality
	}
	settings := c.Set
	if c.Bounces != nil {
		settings = append(settings, fmt.Sprint("light.bounces=", *c.Bounces))
	}
	for _, setting := range settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return l, usagef("--set takes KEY=VALUE, not %q", setting)
		}
		if err := l.Set(key, value); err != nil {
			return l, usageError{err}
		}
	}
	return l, nil
}
