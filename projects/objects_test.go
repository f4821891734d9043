package projects

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// knowing runs a function as a Karst that has one more kind.
func knowing(k *scene.Kind, do func()) {
	known := scene.Kinds
	defer func() { scene.Kinds = known }()
	scene.Kinds = append(slices.Clip(known), k)
	do()
}

func writeWithKind(t *testing.T, path string, k *scene.Kind, values map[string]string) {
	o := k.New([3]float64{})
	for key, text := range values {
		ok(t, o.Set(key, text))
	}
	knowing(k, func() { ok(t, Write(t.Context(), path, dug(0).withObjects("Add", o), nil)) })
}

func TestAKindMayChangeItsProperties(t *testing.T) {
	choice := func(key string, choices ...string) property.Property {
		return property.Property{Key: key, Type: property.ChoiceType, Choices: choices, Default: property.Choice(0)}
	}
	number := func(key string) property.Property {
		return property.Property{Key: key, Max: 9, Default: property.Number(4)}
	}
	sound := property.Property{Key: "sound", Type: property.FileType, Default: property.FileValue(property.File{})}
	p := newPlace(t)
	writeWithKind(t, p.path, &scene.Kind{Name: "door", Properties: property.List{choice("hinge", "left", "right"), choice("wood", "oak", "elm"), number("old"), sound}},
		map[string]string{"hinge": "right", "wood": "elm", "sound": "creak.wav"})
	later := &scene.Kind{Name: "door", Properties: property.List{sound, number("new"), choice("hinge", "top", "bottom", "right", "left")}}
	// A key or a choice that the reader lacks would be lost by its save.
	for _, lacking := range []property.List{{choice("wood", "ash", "elm")}, {choice("wood", "ash", "oak"), number("old")}} {
		knowing(&scene.Kind{Name: "door", Properties: slices.Concat(later.Properties, lacking)}, func() {
			_, _, err := Read(p.path, nil)
			wantError(t, err, ErrKind)
		})
	}
	later.Properties = append(later.Properties, choice("wood", "elm", "ash", "oak"), number("old"))
	knowing(later, func() {
		s, report, err := Read(p.path, nil)
		ok(t, err)
		door := slices.Collect(s.Document().Objects.All())[0]
		want := later.Properties.Defaults().With("hinge", property.Choice(2)).With("sound", property.FileValue(property.File{Path: "creak.wav"}))
		if !door.Values.Equal(want) || len(report.Notes) > 0 || report.Damaged {
			t.Errorf("%v, %+v", door.Values, report)
		}
	})
}

// family has a group, a light and a marker, each within the last, and a tunnel. Their ids are 1, 3, 5 and 7.
func family() State {
	var all []scene.Object
	for i, k := range []*scene.Kind{scene.Group, scene.Light, scene.Marker, scene.Tunnel} {
		o := k.New([3]float64{1234.5, 0, 0})
		if o.ID = scene.ID(2*i + 1); i == 1 || i == 2 {
			o.Parent = o.ID - 2
		}
		if k == scene.Tunnel {
			o.Points = []world.TunnelPoint{{Radius: 3.25}}
		}
		all = append(all, o)
	}
	return digs(dug(0).withObjects("Add", all...), 0, 1)
}

func double(n float64) string {
	return string(binary.LittleEndian.AppendUint64(nil, math.Float64bits(n)))
}

// Checksums keep chance damage from the objects; this is what a faulty writer could do to them.
func TestObjectsThatNoDocumentCanHaveAreMended(t *testing.T) {
	tunnels := family().Document().Objects.Get(7).Layer
	inLayer := "Tunnel\x00\x08" + string(rune(tunnels)) // no parent, and the fourth in order
	for name, c := range map[string]struct {
		kind            int
		in, from, to    string
		parents, reason string // as id:parent
	}{
		"loop":          {21, "Group", "Group\x00", "Group\x05", "1:0 3:1 5:3 7:0", "mended"},
		"own parent":    {21, "Group", "Group\x00", "Group\x01", "1:0 3:1 5:3 7:0", "mended"},
		"orphan":        {21, "Light", "Light\x01", "Light\x09", "1:0 3:0 5:3 7:0", "mended"},
		"no such layer": {21, "Tunnel", inLayer, "Tunnel\x00\x08\x63", "1:0 3:1 5:3", "mended"},
		"another layer": {21, "Tunnel", inLayer, "Tunnel\x00\x08\x01", "1:0 3:1 5:3", "mended"},
		"held by none":  {7, "Tunnels", "\x06tunnel", "\x05light", "1:0 3:1 5:3", "mended"},
		"nowhere":       {21, "Light", double(1234.5), double(math.NaN()), "1:0 5:0 7:0", "mended"},
		"too bright":    {23, "light", double(4), double(math.Inf(1)), "1:0 3:1 5:3 7:0", "mended 1 fault"},
		"too wide":      {24, double(3.25), double(3.25), double(1e9), "1:0 3:1 5:3", "mended"},
		"wrong branch":  {21, "Marker", "\x05\x00\x00\x00\x00\x00\x00\x00", "\x03\x00\x00\x00\x00\x00\x00\x00", "1:0 3:1 7:0", "objects are lost"},
		"cut short":     {23, "light", "\x05blend", "\x7fblend", "1:0 5:0 7:0", "objects are lost"},
	} {
		t.Run(name, func(t *testing.T) {
			p := written(t, family())
			id := ask[int64](p.path, fmt.Sprintf("SELECT id FROM records WHERE kind = %d AND instr(data, x'%x')", c.kind, c.in))
			rewriteRow(t, p.path, id, func(data []byte) []byte { return bytes.Replace(data, []byte(c.from), []byte(c.to), 1) })
			session, s, report, err := Open(p.recovery, p.path, nil)
			ok(t, err)
			defer session.Close()
			var parents []string
			for o := range s.Document().Objects.All() {
				ok(t, s.Document().Objects.Place(o).Check())
				parents = append(parents, fmt.Sprintf("%d:%d", o.ID, o.Parent))
			}
			slices.Sort(parents)
			if wantNote(t, report, c.reason); strings.Join(parents, " ") != c.parents || len(s.Steps) != 3 || !report.Damaged {
				t.Errorf("%v in %d steps, with %+v", parents, len(s.Steps), report)
			}
			at := s.World().LayerIndex(tunnels)
			if lost := differing(s.World().Layers[at].Sculpt, family().World().Layers[at].Sculpt); len(lost) > 0 {
				t.Errorf("the tunnel's voxels differ in %v", lost)
			}
			saving := session.Save(s)
			ok(t, saving.Wait())
			p.holds(t, s)
			must(os.Stat(saving.DamagedCopy()))
		})
	}
}

func TestALostObjectOfAnEarlierStepCostsTheCurrentOneNothing(t *testing.T) {
	want := family()
	group := *want.Document().Objects.Get(1)
	group.Name = "Renamed"
	want = want.withObjects("Rename", group)
	p := written(t, want)
	for _, name := range []string{"records", "spares"} {
		tamper(t, p.path, "DELETE FROM "+name+" WHERE kind = 21 AND instr(data, CAST('Group' AS BLOB))")
	}
	got, report, err := Read(p.path, nil)
	ok(t, err)
	wantNote(t, report, "objects are lost")
	ok(t, objectsDifference(got.Document().Objects, want.Document().Objects))
}

// Each fork refers to the one below on all its ways, which spelt out would be 8^20 objects.
func TestForksCannotMultiply(t *testing.T) {
	a, b := scene.Group.New([3]float64{}), scene.Group.New([3]float64{})
	a.ID, b.ID = 1, 1<<62|1
	p := written(t, dug(0).withObjects("Add", a, b))
	for id := range ask[int64](p.path, "SELECT max(id) FROM records") {
		if ask[bool](p.path, fmt.Sprint("SELECT count(*) FROM records WHERE kind = 22 AND id = ", id)) {
			rewriteRow(t, p.path, id, func(data []byte) []byte { return slices.Concat([]byte{8}, bytes.Repeat(data[1:2], 8), []byte{255}) })
		}
	}
	_, report, err := Read(p.path, nil)
	ok(t, err)
	wantNote(t, report, "objects are lost")
}

func TestWhatCannotBeReadBackIsRefused(t *testing.T) {
	d := family().Document()
	changed := func(id scene.ID, change func(*scene.Object)) *scene.Document {
		o := *d.Objects.Get(id)
		change(&o)
		return unstamped(d, o)
	}
	for cause, bad := range map[string]*scene.Document{
		"the limit is 4096":    unstamped(d, lights(world.MaxLamps)...),
		"inside itself":        changed(1, func(o *scene.Object) { o.Parent = 5 }),
		"is not in a layer":    changed(7, func(o *scene.Object) { o.Layer = 99 }),
		"power must be":        changed(3, func(o *scene.Object) { o.Values = o.Values.With("power", property.Number(-1)) }),
		`"Light": it must be`:  changed(1, func(o *scene.Object) { o.Pose.At[0] = world.Limit - 1 }),
		"has lost its parent":  {World: d.World, Objects: d.Objects.Without(1), Settings: d.Settings},
		"that holds its kind":  {World: template("rock"), Objects: d.Objects, Settings: d.Settings},
		"a kind that none can": changed(5, func(o *scene.Object) { o.Kind = &scene.Kind{Name: "portal"} }),
	} {
		s := State{Steps: []scene.Step{{Document: d}, {Document: bad}}}
		if err := Write(t.Context(), newPlace(t).path, s, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want it to say %s", err, cause)
		}
	}
}

// Whatever a changed byte makes of the objects and the looks, the project opens to something that can be saved.
func TestMalformedObjectsAndLooksOpen(t *testing.T) {
	s := everything()
	p, r := written(t, s), rand.New(rand.NewPCG(3, 3))
	whole := must(os.ReadFile(p.path))
	for range setting("KARST_FLIPS", 100) {
		kind := []int{13, 21, 21, 21, 22, 23, 23, 24, 25, 26, 27, 28}[r.IntN(12)]
		from := fmt.Sprint(" FROM records WHERE kind = ", kind)
		id := ask[int64](p.path, fmt.Sprint("SELECT id", from, " LIMIT 1 OFFSET ", r.IntN(ask[int](p.path, "SELECT count(*)"+from))))
		at, bit := r.Int(), byte(1)<<r.IntN(8)
		rewriteRow(t, p.path, id, func(data []byte) []byte { data[at%len(data)] ^= bit; return data })
		if got, _, err := Read(p.path, nil); err != nil {
			wantError(t, err, ErrKind)
		} else {
			ok(t, must(Begin("", "", got, nil)).Discard())
		}
		ok(t, os.WriteFile(p.path, whole, 0o666))
	}
}

func TestObjectsAreRecoveredWithoutTheProject(t *testing.T) {
	p := written(t, family())
	session, s := p.open(t)
	s = s.withObjects("Light", nthLight(0))
	session.Record(s)
	ok(t, session.Close())
	ok(t, os.Remove(p.path))
	_, got, _ := recovered(t, p.only(t))
	ok(t, objectsDifference(got.Document().Objects, s.Document().Objects))
}

func TestVeryManySavedObjectsAreNotJournalledAgain(t *testing.T) {
	p := written(t, NewState(grown(1<<14+1, addCopy).Document()))
	session, s := p.open(t)
	s = s.withObjects("Light", nthLight(0))
	if objects := ask[int](p.journalled(t, session, s), "SELECT count(*) FROM records WHERE kind = 21"); objects != 1 {
		t.Errorf("the journal has %d objects", objects)
	}
	ok(t, session.Close())
	_, got, _ := recovered(t, p.only(t))
	ok(t, difference(got, s))
}
