package procgen

import (
	"flag"
	"math"
	"testing"

	"karst/world"
)

var seeds = flag.Int("seeds", 1, "how many seeds' caves to search and walk")

var cavesTemplates = []string{"limestone", "cavern"}

func networkOf(t testing.TB, template *Template) Network {
	t.Helper()
	n := template.World.Layers[0].Generator.(*generator).Source.(Surveyor).Network(template.World.Home)
	if len(n.Stations) == 0 {
		t.Fatal("there are no caves in the home region")
	}
	return n
}

func apart(a, b world.Pos) float64 {
	d := a.Sub(b)
	return math.Sqrt(float64(d[0])*float64(d[0]) + float64(d[1])*float64(d[1]) + float64(d[2])*float64(d[2]))
}

func neighbours(n Network) [][]int {
	next := make([][]int, len(n.Stations))
	for _, l := range n.Legs {
		next[l[0]], next[l[1]] = append(next[l[0]], l[1]), append(next[l[1]], l[0])
	}
	return next
}

// measures are those of Collon and others (2017). A branch runs between junctions or ends.
type measures struct {
	branches                                   int
	tortuosity, variation, degree, correlation float64
}

func measure(n Network) (m measures) {
	next := neighbours(n)
	var nodes, open, length, squares, degrees, degreeSquares, products float64
	for from := range next {
		if len(next[from]) == 2 {
			continue
		}
		nodes++
		// Each branch is followed from both of its ends.
		for _, at := range next[from] {
			before, long := from, apart(n.Stations[from].At, n.Stations[at].At)
			for len(next[at]) == 2 {
				before, at = at, next[at][0]+next[at][1]-before
				long += apart(n.Stations[before].At, n.Stations[at].At)
			}
			if at != from {
				open, m.tortuosity = open+1, m.tortuosity+long/apart(n.Stations[from].At, n.Stations[at].At)
			}
			a, b := float64(len(next[from])), float64(len(next[at]))
			m.branches++
			length, squares, degrees, degreeSquares, products = length+long, squares+long*long, degrees+a, degreeSquares+a*a, products+a*b
		}
	}
	ends := float64(m.branches)
	length, degrees = length/ends, degrees/ends
	return measures{
		m.branches / 2, m.tortuosity / open, math.Sqrt(squares/ends-length*length) / length, ends / nodes,
		(products/ends - degrees*degrees) / (degreeSquares/ends - degrees*degrees),
	}
}

// The ranges are those of 31 surveyed caves, in karstnet's table of statistics.
func TestNetworksMeasureAsRealCavesDo(t *testing.T) {
	for _, name := range cavesTemplates {
		for seed := range int64(max(*seeds, 4)) {
			m := measure(networkOf(t, mustTemplate(t, name, seed+1)))
			t.Logf("%s %d: %+.3v", name, seed+1, m)
			if m.branches < 200 || m.branches > 600 || m.tortuosity < 1.12 || m.tortuosity > 1.54 || m.variation < 0.9 || m.variation > 2.56 ||
				m.degree < 1.75 || m.degree > 2.57 || m.correlation < -0.56 || m.correlation > -0.15 {
				t.Errorf("%s, seed %d: %+v", name, seed+1, m)
			}
		}
	}
}
