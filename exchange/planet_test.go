package exchange

import (
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/projects"
	"karst/world"
)

func TestADigOnThePlanetsFarSideIsThereAfterASaveAndALoad(t *testing.T) {
	state := must(FromTemplate("planet", 1))
	before, cameras := state.World(), state.Document().Cameras()
	g := before.Globe()
	up := g.Up(cameras[len(cameras)-1].Eye)
	at := world.PosAt(up.Mul(g.Radius + g.Land.Elevation(up) - 12))
	if up.Dot(mgl64.Vec3{0, 0, -1}) < 0.7 || world.NewView(before).At(at) == world.Air {
		t.Fatalf("%v is not in the ground of the far side", at)
	}
	dug := before.Apply(1, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: at, Radius: 20}})
	about := world.Cube(at, 1).Grow(30)
	want := must(world.NewView(dug).Summarise(t.Context(), about))
	// With a store the finished chunks are kept in the file too.
	for _, store := range []*world.Store{nil, world.NewStore(world.StoreOptions{})} {
		path := filepath.Join(t.TempDir(), "planet.karst")
		must(0, projects.Write(t.Context(), path, state.WithStep("Dig", state.Document().WithWorld(dug)), store))
		fresh := world.NewStore(world.StoreOptions{})
		loaded, _, err := projects.Read(path, fresh)
		view := world.View{World: must(loaded, err).World(), Store: fresh}
		if got := must(view.Summarise(t.Context(), about)); view.At(at) != world.Air || got.Hash != want.Hash || got.Voxels == 0 {
			t.Errorf("%d voxels came back of %d, with material %d in the hole", got.Voxels, want.Voxels, view.At(at))
		}
		if kept := fresh.Stats().Restored > 0; kept != (store != nil) {
			t.Errorf("kept chunks were used: %v", kept)
		}
	}
}
