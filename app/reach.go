package app

import (
	"encoding/json"
	"fmt"

	"karst/exchange"
	"karst/tools/reach"
	"karst/world"
)

type reachCommand struct {
	worldArgument
	From   *voxel `placeholder:"X,Y,Z" help:"The air voxel where the feet start. By default the project's spawn."`
	To     voxel  `required:"" placeholder:"X,Y,Z" help:"The air voxel where they should end."`
	Height int    `default:"18" help:"The body's height, in voxels."`
	Width  int    `default:"6" help:"The body's width, in voxels."`
	Step   int    `default:"4" help:"The highest ledge it walks up, in voxels."`
	Region region `placeholder:"X0,Y0,Z0:X1,Y1,Z1" help:"Keep the feet within these voxels; the far corner is excluded. By default all, or in an endless world at least 384 voxels about both places, and what export takes if that is near, widened by up to 3072 if the search meets its edge."`
	JSON   bool   `help:"Print JSON."`
}

type reachAnswer struct {
	Reachable bool   `json:"reachable"`
	Length    *int   `json:"length,omitempty"`
	Reason    string `json:"reason,omitempty"`
	Bounded   bool   `json:"bounded"`
	Region    string `json:"region"`
}

func (c *reachCommand) Run(e *env) error {
	body := reach.Body{Height: c.Height, Width: c.Width, Step: c.Step}
	if err := body.Check(); err != nil {
		return usageError{err}
	}
	defer e.keepToRAM()()
	store := e.passStore()
	defer store.Close()
	file, err := c.loadFile(e, store)
	if err != nil {
		return err
	}
	if c.From == nil {
		spawn, ok := file.State.Document().Spawn()
		if !ok {
			return usagef("%s has no spawn, so give --from", c.World)
		}
		c.From = new(voxel(spawn.Feet()))
	}
	view := world.View{World: file.State.World(), Store: store}
	if given := world.Box(c.Region); !given.Empty() {
		if _, err := exchange.Region(view, given); err != nil {
			return fmt.Errorf("%s: %w", c.World, err)
		}
	}
	a, err := reach.ReachableWithin(e.ctx, view, body, world.Pos(*c.From), world.Pos(c.To), world.Box(c.Region), e.ramBudget()/2)
	switch {
	case err != nil:
		return err
	case c.JSON:
		answer := reachAnswer{Reachable: a.Reachable, Reason: a.Reason, Bounded: a.Bounded, Region: a.Region.String()}
		if a.Reachable {
			answer.Length = &a.Length
		}
		return json.NewEncoder(e.stdout).Encode(answer)
	case a.Reachable:
		e.printf("reachable: a walk of %d voxels (%.1f m) along X and Y\n", a.Length, float64(a.Length)*view.World.VoxelMetres)
	default:
		e.printf("not reachable: %s\n", a.Reason)
	}
	return nil
}
