package scene

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"karst/world"
)

// A plain map is the twin of the trees.
func TestObjectsAgainstAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	type version struct {
		set  Objects
		twin map[ID]Object
	}
	versions := []version{{twin: map[ID]Object{}}}
	for range 1500 {
		v := versions[len(versions)-1]
		v.twin = maps.Clone(v.twin)
		id := ID(1 + r.IntN(120))
		if r.IntN(3) == 0 {
			v.set = v.set.Without(id)
			delete(v.twin, id)
		} else {
			o := Object{ID: id, Kind: Kinds[r.IntN(3)], Name: fmt.Sprint(r.IntN(9)), Parent: ID(r.IntN(4)), Order: 1 + r.Int64N(50), Isolated: r.IntN(200) == 0}
			if o.Layer = world.LayerID(r.IntN(3) * 15); r.IntN(20) == 0 {
				o.Keys = []Key{{Frame: 1}}
			}
			v.set, v.twin[id] = v.set.With(o), o
		}
		versions = append(versions, v)
	}
	for i := 0; i < len(versions); i += 7 {
		v, other := versions[i], versions[r.IntN(len(versions))]
		expect := func(what string, got []*Object, keep func(Object) bool) {
			var want []*Object
			for _, o := range v.twin {
				if keep(o) {
					want = append(want, &o)
				}
			}
			slices.SortFunc(want, InOrder)
			if !slices.EqualFunc(got, want, (*Object).Equal) {
				t.Fatalf("version %d: %s gives %d objects, and the map %d", i, what, len(got), len(want))
			}
		}
		children := slices.Collect(v.set.Children(2))
		expect("Children", children, func(o Object) bool { return o.Parent == 2 })
		expect("OfKind", slices.Collect(v.set.OfKind(Prefab)), func(o Object) bool { return o.Kind == Prefab })
		expect("Named", slices.Collect(v.set.Named("3")), func(o Object) bool { return o.Name == "3" })
		byOrder := func(found iter.Seq[*Object]) []*Object { return slices.SortedFunc(found, InOrder) }
		expect("InLayer", byOrder(v.set.InLayer(30)), func(o Object) bool { return o.Layer == 30 }) // which shares its trait with layer 0
		expect("Animated", byOrder(v.set.Animated()), func(o Object) bool { return len(o.Keys) > 0 })
		expect("Isolated", byOrder(v.set.Isolated()), func(o Object) bool { return o.Isolated })
		isolating := slices.ContainsFunc(slices.Collect(maps.Values(v.twin)), func(o Object) bool { return o.Isolated })
		if v.set.Len() != len(v.twin) || v.set.CountChildren(2) != len(children) || v.set.Isolating() != isolating {
			t.Fatalf("version %d has wrong counts", i)
		}
		patched := maps.Clone(other.twin)
		for was, is := range v.set.ChangedSince(other.set) {
			if was.Equal(is) {
				t.Fatalf("%v has not changed", was.ID)
			} else if is == nil {
				delete(patched, was.ID)
			} else {
				patched[is.ID] = *is
			}
		}
		if !maps.EqualFunc(patched, v.twin, func(a, b Object) bool { return a.Equal(&b) }) {
			t.Fatalf("the changes to version %d do not lead to it", i)
		}
	}
}

func TestNamesAreFreeAndFound(t *testing.T) {
	var s Objects
	for range 40 {
		o := Marker.New([3]float64{})
		o.Name = s.FreeName("Torch")
		s = s.With(o)
	}
	last, err := s.Find("Torch 40")
	if err != nil || s.FreeName("Torch 7") != "Torch 41" || s.FreeName("Room 101") != "Room 101" {
		t.Fatalf("%v, and the next is %q", err, s.FreeName("Torch 7"))
	}
	twin := *last
	twin.ID = NewID()
	s = s.With(twin)
	if _, err := s.Find("Torch 40"); err == nil || !strings.Contains(err.Error(), twin.ID.String()) {
		t.Errorf("a name that two have gives %v", err)
	}
	if o, err := s.Find(twin.ID.String()); err != nil || o.ID != twin.ID {
		t.Errorf("an id gives %v", err)
	}
}

func BenchmarkChangeOne(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			d, all := New(nil), make([]Object, n)
			for i := range all {
				all[i] = Marker.New([3]float64{})
			}
			d, _ = d.Put(all...)
			o := *d.Objects.Get(all[0].ID)
			b.ReportAllocs()
			for b.Loop() {
				o.Pose.At[0] = float64(1 + (int(o.Pose.At[0]) % 100))
				if _, err := d.Put(o); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
