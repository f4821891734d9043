package app

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"karst/exchange"
	"karst/scene"
	"karst/tools/caves"
	"karst/tools/caves/sheet"
	"karst/world"
)

type surveyCommand struct {
	Project string `arg:"" help:"The .karst project."`
	JSON    bool   `help:"Print the stations and the legs, and the figures, as JSON."`
	Region  region `placeholder:"X0,Y0,Z0:X1,Y1,Z1" help:"Also survey the caves that start in this box, besides those of the home region."`
	Sheet   string `placeholder:"FILE" help:"Also save a survey sheet, with a plan and a profile, as .svg or .png."`
	Title   string `placeholder:"TEXT" help:"The sheet's title. By default the project's name."`
	Width   *int   `placeholder:"PIXELS" help:"The width of a .png sheet, from 400 to 8192. By default 3368."`
	forceFlag
}

// surveyInfo is the JSON of karst survey. Lengths are in voxels, but for the measures.
type surveyInfo struct {
	Stations    []world.Pos    `json:"stations"`
	Legs        [][2]int       `json:"legs"`
	Passages    []passageInfo  `json:"passages"`  // one for each station
	Entrances   []int          `json:"entrances"` // stations
	VoxelMetres float64        `json:"voxel_metres"`
	Measures    caves.Measures `json:"measures"`
}

type passageInfo struct {
	Form      string `json:"form"`
	HalfWidth int    `json:"half_width"`
	Up        int    `json:"up"`
	Down      int    `json:"down"`
	Level     int    `json:"level"`
	Water     int    `json:"water"`
	Walkable  bool   `json:"walkable"`
	Tunnel    string `json:"tunnel,omitempty"`
}

func (c *surveyCommand) check(width int) error {
	switch {
	case c.Sheet == "" && (c.Title != "" || c.Width != nil):
		return usagef("--title and --width are for --sheet")
	case c.Sheet == "":
		return nil
	case width < sheet.MinWidth || width > sheet.MaxWidth:
		return usagef("--width must be from %d to %d pixels, not %d", sheet.MinWidth, sheet.MaxWidth, width)
	}
	if err := sheet.CheckPath(c.Sheet); err != nil {
		return usageError{err}
	}
	return nil
}

func (c *surveyCommand) Run(e *env) error {
	width := *cmp.Or(c.Width, new(sheet.UsualWidth))
	if err := c.check(width); err != nil {
		return err
	}
	store := e.passStore()
	defer store.Close()
	file, err := worldArgument{World: c.Project}.loadFile(e, store)
	if err == nil && c.Sheet != "" {
		err = c.guard(append(exchange.Document{State: file.State, Path: c.Project}.Reads(), c.Project)...).Check(c.Sheet)
	}
	if err != nil {
		return err
	}
	d := file.State.Document()
	s, err := caves.Of(e.ctx, d, store, nil, world.Box(c.Region))
	if err != nil {
		return fmt.Errorf("%s: %w", c.Project, err)
	}
	for _, clause := range caves.Unsurveyed(d.World) {
		e.warn(clause + ", so any caves of its own are left out")
	}
	if c.Sheet != "" {
		report, end := e.progress("measuring the walls")
		drawn, err := sheet.Draw(e.ctx, d, store, s, cmp.Or(c.Title, exchange.Stem(c.Project)), report)
		if end(); err == nil {
			err = drawn.Save(e.ctx, c.Sheet, width)
		}
		if err != nil {
			return err
		}
	}
	if c.JSON {
		return json.NewEncoder(e.stdout).Encode(infoOfSurvey(s))
	}
	printSurvey(e, s)
	return nil
}

func infoOfSurvey(s *caves.Survey) surveyInfo {
	info := surveyInfo{Legs: append([][2]int{}, s.Legs...), Entrances: s.Entrances(), VoxelMetres: s.VoxelMetres, Measures: s.Measure()}
	for _, each := range s.Stations {
		p := passageInfo{each.Form.String(), each.HalfWidth, each.Up, each.Down, each.Level, each.Water, each.Walkable, ""}
		if each.Tunnel != 0 {
			p.Tunnel = each.Tunnel.String()
		}
		info.Stations, info.Passages = append(info.Stations, each.At), append(info.Passages, p)
	}
	return info
}

func printSurvey(e *env, s *caves.Survey) {
	m := s.Measure()
	e.printf("length     %.0f m\ndepth      %.1f m\nstations   %d\nbranches   %d\nloops      %d\nshafts     %d\n", m.Length, m.Depth, len(s.Stations), m.Branches, m.Loops, m.Shafts)
	if m.Parts > 1 {
		e.printf("parts      %d that do not connect\n", m.Parts)
	}
	e.printf("entrances  %d\n", m.Entrances)
	for n, i := range s.Entrances() {
		e.printf("  %-8d at %v\n", n+1, s.Stations[i].At)
	}
	// The ranges are those of karstnet's 31 surveyed networks: Collon and others, 2017, corrected in 2021.
	const row = "%-28s %5.2f   %s\n"
	e.printf("\n%-28s %5s   %s\n", "", "here", "31 real caves")
	e.printf(row, "mean tortuosity", m.Tortuosity, "1.12 to 1.54")
	e.printf(row, "variation of branch length", m.LengthVariation, "0.90 to 2.56")
	e.printf(row, "mean degree", m.MeanDegree, "1.75 to 2.57")
	e.printf(row, "correlation of degrees", m.DegreeCorrelation, "-0.56 to -0.15")
}

type tunnelsCommand struct {
	Project string  `arg:"" help:"The .karst project to change."`
	At      []point `placeholder:"X,Y,Z" sep:"none" help:"Take the branch that passes nearest a place, from junction to junction. May be repeated."`
	Region  *region `placeholder:"X0,Y0,Z0:X1,Y1,Z1" help:"Take all the passages in a box."`
}

// branchReach is how far from a passage's walls a place may be, in voxels.
const branchReach = 100

func (c *tunnelsCommand) Run(e *env) error {
	if len(c.At) == 0 && c.Region == nil {
		return usagef("say which passages, with --at or --region; karst survey --json lists their stations")
	}
	var made []string
	err := e.changeDocument(c.Project, func(d *scene.Document) (string, *scene.Document, error) {
		store := e.passStore()
		defer store.Close()
		s, err := caves.Of(e.ctx, d, store, nil, c.regions()...)
		if err != nil {
			return "", nil, fmt.Errorf("%s: %w", c.Project, err)
		}
		stations, err := c.chosen(s)
		if err != nil {
			return "", nil, err
		}
		report, end := e.progress("digging")
		defer end()
		d, ids, err := s.ToTunnels(e.ctx, d, store, stations, report)
		for _, id := range ids {
			made = append(made, fmt.Sprintf("%v %s", id, d.Objects.Get(id).Name))
		}
		return "Passages to tunnels", d, err
	})
	for _, line := range made {
		if err == nil {
			e.printf("%s\n", line)
		}
	}
	return err
}

// regions returns where to look for caves, which need not be those of the home region.
func (c *tunnelsCommand) regions() (all []world.Box) {
	for _, at := range c.At {
		all = append(all, world.Cube(world.PosAt(at), 1).Grow(branchReach))
	}
	if c.Region != nil {
		all = append(all, world.Box(*c.Region))
	}
	return all
}

func (c *tunnelsCommand) chosen(s *caves.Survey) (stations []int, _ error) {
	if c.Region != nil {
		stations = s.Where(world.Box(*c.Region).Contains)
	}
	branches := s.Branches()
	for _, at := range c.At {
		b, away := s.BranchNear(branches, func(each caves.Station) float64 {
			return each.Point().Sub(mgl64.Vec3(at)).Len() - float64(each.HalfWidth)
		})
		if away > branchReach {
			return nil, fmt.Errorf("no generated passage is within %d voxels of %v; karst survey --json lists their stations", branchReach, world.PosAt(at))
		}
		stations = append(stations, b...)
	}
	return stations, nil
}
