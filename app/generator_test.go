package app

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"karst/world"
)

func TestAGeneratorIsMovedAndAddedTo(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "new p.karst --template rock")
	succeed(t, "generator p.karst --move=500,-3,7 --turn=-90 --set chamber_radius=20")
	v := world.NewView(stateIn("p.karst").World())
	if v.At(world.Pos{500, -3, 7}) != world.Air || v.At(world.Pos{500, -3, 6}) == world.Air || v.At(world.Pos{0, 0, 5}) == world.Air {
		t.Error("the dome has not moved")
	}
	succeed(t, "generator p.karst --add terrain")
	if got := succeed(t, "generator p.karst"); !strings.Contains(got, "terrain") || !strings.Contains(got, "above      135") {
		t.Errorf("the land is\n%s", got)
	}
	for line, why := range map[string]string{
		"generator p.karst Caves --seed 2":               `no generator layer called "Caves"; it has "Terrain", "Plain rock"`,
		"generator p.karst --pin exit=1,2,3":             "takes no pins",
		"generator p.karst --pin door=1,2,3":             "the kinds are entrance, chamber, exit",
		"generator p.karst --mode melt":                  "the modes are merge, replace, carve",
		"generator p.karst --add moon":                   `no generator called "moon"`,
		"new q.karst --template rock --pin chamber=1,2":  "three numbers",
		"survey p.karst":                                 "version 1 of the rock generator, which keeps no network",
		"survey p.karst --sheet map.pdf":                 "must end in .svg or .png",
		"survey p.karst --sheet map.png --width 9000000": "from 400 to 8192",
		"tunnels p.karst":                                "with --at or --region",
	} {
		refused(t, line, why)
	}
}

func TestAPlanetOpensOnItsGroundAfterItsRadiusIsChanged(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "new p.karst --template planet")
	if got := succeed(t, "generator p.karst"); !strings.Contains(got, "radius=63710000\n") {
		t.Errorf("the planet is\n%s", got)
	}
	refused(t, "generator p.karst --set radius=2", "from 16 to 63710000")
	succeed(t, "generator p.karst --set radius=3000")
	state := stateIn("p.karst")
	if over := state.World().Globe().Clearance(state.View.Eye); over < 20 || over > 30 || !state.World().Home.Contains(world.PosAt(state.View.Eye)) {
		t.Errorf("it opens at %v, %g over the ground", state.View.Eye, over)
	}
}

func TestPinsAreStoredAndGoWithThePose(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "new p.karst --pin chamber=700,300,20")
	succeed(t, "generator p.karst --move 5000,0,100 --turn 90 --pin Exit=5100,900,100")
	if got := succeed(t, "generator p.karst"); !strings.HasSuffix(got, "pin        chamber=4699,700,120\npin        exit=5100,900,100\n") {
		t.Errorf("it has\n%s", got)
	}
	var got struct{ Stations []world.Pos }
	if err := json.Unmarshal([]byte(succeed(t, "survey p.karst --json")), &got); err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(got.Stations, world.Cube(world.Pos{4699, 700, 120}, 1).Grow(30).Contains) {
		t.Errorf("none of %d stations is at the chamber", len(got.Stations))
	}
}

func TestASurveyOfTunnels(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "new p.karst --template rock")
	succeed(t, "add p.karst tunnel --point 0,0,10,8 --point 200,0,10,8")
	succeed(t, "add p.karst tunnel --point 200,0,10,8 --point=200,0,-90,8")
	var got struct {
		Stations [][3]int
		Legs     [][2]int
	}
	if err := json.Unmarshal([]byte(succeed(t, "survey p.karst --json --sheet map.png --width 400")), &got); err != nil || len(got.Legs) != len(got.Stations)-1 || got.Stations[0] != [3]int{0, 0, 10} {
		t.Fatalf("got %v, %v", got, err)
	}
	if text := succeed(t, "survey p.karst"); !strings.Contains(text, "length     30 m\ndepth      10.0 m") || pictureAt("map.png").Bounds().Dx() != 400 {
		t.Errorf("it prints\n%s", text)
	}
	before := must(os.ReadFile("p.karst"))
	if refused(t, "tunnels p.karst --at 100,0,10", "no generated passage"); string(must(os.ReadFile("p.karst"))) != string(before) {
		t.Error("the project has changed")
	}
}
