package app

import (
	"runtime"
	"slices"

	"karst/app/internal/bench"
	"karst/exchange"
	"karst/projects"
	"karst/render/gpu"
)

type benchCommand struct {
	World string `arg:"" optional:"" help:"The world for the memory and picture figures. By default the cavern template."`
	cameraFlags
	Size   *pictureSize `placeholder:"WxH" help:"Of the picture. By default 1920x1080, or 320x180 with no GPU."`
	Only   []string     `placeholder:"GROUP" enum:"launch,footprint,streaming,edits,memory,walk,picture,templates,fidelity,contour,glow,grade,outdoors,wind,flight,descent" help:"Some of launch, footprint, streaming, edits, memory, walk, picture, templates, fidelity, contour, glow, grade, outdoors, wind, flight and descent."`
	Flight float64      `default:"10" placeholder:"KM" help:"The length of the flight."`
	JSON   bool         `help:"Print JSON."`
}

func (c *benchCommand) Run(e *env) error {
	if !(c.Flight > 0 && c.Flight <= 10_000) {
		return usagef("--flight must be above 0 and at most 10000 km")
	}
	report := struct {
		Device  string         `json:"device,omitempty"`
		Cores   int            `json:"cores"`
		Width   int            `json:"width,omitempty"`
		Height  int            `json:"height,omitempty"`
		Figures []bench.Figure `json:"figures"`
	}{Cores: runtime.GOMAXPROCS(0)}
	wants := func(group string) bool { return len(c.Only) == 0 || slices.Contains(c.Only, group) }
	rig := &bench.Rig{Ctx: e.ctx, NewStore: e.newStore, BudgetBytes: int64(e.GPUMemory), Add: func(f bench.Figure) {
		if report.Figures = append(report.Figures, f); !c.JSON {
			e.printf("%-30s %12.4g %-6s %s\n", f.Name, f.Value, f.Unit, f.What)
		}
	}}
	size := pictureSize{1920, 1080}
	if len(c.Only) == 0 || slices.ContainsFunc(c.Only, func(group string) bool { return group != "edits" && group != "memory" }) {
		device, err := e.openDevice(nil)
		if err != nil {
			return err
		}
		defer device.Close()
		if c.Size != nil {
			size = *c.Size
		} else if device.Info().Kind == gpu.Software {
			size = pictureSize{320, 180}
		}
		rig.Device, rig.Width, rig.Height = device, size.width, size.height
		if report.Device, report.Width, report.Height = device.Info().Name, size.width, size.height; !c.JSON {
			e.printf("%s, %d x %d, %d cores\n", report.Device, size.width, size.height, report.Cores)
		}
	}
	load := func() (state projects.State, err error) {
		if c.World == "" {
			state, err = exchange.FromTemplate("cavern", 1)
		} else {
			state, err = worldArgument{World: c.World}.load(e, nil)
		}
		if err == nil {
			state.View, err = c.camera(state, size)
		}
		return state, err
	}
	for _, group := range []struct {
		name string
		run  func() error
	}{
		{"launch", rig.Launch}, {"footprint", rig.Footprint}, {"streaming", rig.Streaming}, {"edits", rig.Edits}, {"memory", func() error { return rig.Memory(load) }},
		{"walk", func() error { return rig.Walk(load) }}, {"picture", func() error { return rig.Picture(load) }}, {"templates", rig.Templates}, {"fidelity", rig.Fidelity}, {"contour", func() error { return rig.Contour(load) }}, {"glow", rig.Glow},
		{"grade", func() error { return rig.Grade(load) }},
		{"outdoors", rig.Outdoors},
		{"wind", rig.Wind},
		{"flight", func() error { return rig.Flight(c.Flight) }},
		{"descent", rig.Descent},
	} {
		if wants(group.name) {
			if err := group.run(); err != nil {
				return err
			}
		}
	}
	for _, group := range []string{"launch", "flight"} {
		if wants(group) {
			if err := c.cold(e, group, size, rig.Add); err != nil {
				return err
			}
		}
	}
	if c.JSON {
		return printJSON(e, report)
	}
	return nil
}
