package editor

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"slices"

	"karst/editor/internal/guard"
	"karst/editor/internal/rig"
	"karst/exchange"
	"karst/scene"
	"karst/tools/problems"
	"karst/tools/reach"
	"karst/world"
)

func (d *designer) entity(name string) scene.Entity {
	doc := d.Doc.Current()
	return doc.EntityOf(doc.Objects.Place(rig.Must(doc.Objects.Find(name))))
}

func (d *designer) presses(label string) { d.does("click %s", d.Control(label, 0.5)) }

func (d *designer) wantProblems(checks ...*problems.Check) *problems.Report {
	d.T.Helper()
	report := rig.Must((&problems.Checker{Store: d.Doc.Store}).Check(d.T.Context(), d.Doc.Current(), nil))
	if !slices.EqualFunc(report.Problems, checks, func(p problems.Problem, c *problems.Check) bool { return p.Check == c }) {
		d.T.Fatalf("the level has the problems %v", report.Problems)
	}
	return report
}

// makesItAGame digs a pit to jump, and places a key, its door, an enemy and an exit.
func (d *designer) makesItAGame(key, door, pit, enemy, exit [2]float64) {
	d.does("key Shift+N\nkey N")
	d.clicks(pit)
	d.does("key Shift+PageDown\nkey Enter")
	d.does("key Shift+X")
	for i, class := range []string{"Enemy", "Exit", "Key", "Door"} {
		d.presses(class)
		d.clicks([][2]float64{enemy, exit, key, door}[i])
	}
	d.does("click %s Shift+left", d.At(d.entity("Key").Middle().Elem()))

	d.does("key Shift+F8")
	d.presses(problems.OneWayDrop.Title)
	d.Picture("first-cave-game")
	d.presses("Add a ladder")
	d.does("key Shift+F8")
	d.wantProblems()

	level := rig.Must(reach.LevelOf(d.T.Context(), d.Doc.Current(), d.Doc.Store))
	way := rig.Must(level.Route(d.T.Context(), reach.Question{From: reach.AtFeet(d.spawn()), To: reach.At(d.entity("Exit"))})).Route
	if jumps := slices.ContainsFunc(way.Legs, func(l reach.Leg) bool { return l.Gait == reach.Jumping }); !jumps || len(way.Keys) != 1 || len(way.Doors) != 1 {
		d.T.Errorf("the way out has %d keys and %d doors, and whether it jumps is %v", len(way.Keys), len(way.Doors), jumps)
	}
}

// exportsForGodot takes only the lower passage, as simplifying the whole cave would double the test's time.
func (d *designer) exportsForGodot(path string) {
	godot, lower := rig.Must(exchange.PresetNamed("godot")), world.Box{Min: world.Pos{-160, -225, -100}, Max: world.Pos{70, -125, -60}}
	plan := rig.Must(godot.Format.Plan(d.T.Context(), guard.Document(d.Env), exchange.Options{For: godot, Region: lower}))
	rig.Must(plan.Write(d.T.Context(), path, guard.Of(d.Env), nil))
	const head = 20 // bytes before a .glb's JSON, of which the last eight are its length and its type
	file := rig.Must(os.ReadFile(path))
	var gltf struct {
		Nodes []struct {
			Name   string
			Extras map[string]json.RawMessage
		}
	}
	rig.Must(0, json.Unmarshal(file[head:head+binary.LittleEndian.Uint32(file[head-8:])], &gltf))
	wanted := map[string][2]string{
		"Enemy": {"health", "100"}, "Door": {"key", d.entity("Key").ID.String()}, "Key": {"class", "key"}, "Ladder": {"class", "ladder"}, "Exit": {"class", "exit"},
	}
	for _, n := range gltf.Nodes {
		if want, is := wanted[n.Name]; is && bytes.Contains(n.Extras[want[0]], []byte(want[1])) {
			delete(wanted, n.Name)
		}
	}
	if len(wanted) > 0 {
		d.T.Errorf("the level for Godot lacks %v", wanted)
	}
}
