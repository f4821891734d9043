package caves

import (
	"math"
	"slices"

	"karst/procgen"
	"karst/world"
)

// A Branch is the stations from a junction or an end to the next, in order. A ring with neither begins and ends on one.
type Branch []int

// Neighbours returns the stations that a leg leads to from each.
func (s *Survey) Neighbours() [][]int { return s.neighboursBy(s.Legs) }

func (s *Survey) neighboursBy(legs [][2]int) [][]int {
	next := make([][]int, len(s.Stations))
	for _, leg := range legs {
		next[leg[0]], next[leg[1]] = append(next[leg[0]], leg[1]), append(next[leg[1]], leg[0])
	}
	return next
}

// Branches returns all of them.
func (s *Survey) Branches() []Branch { return s.branchesBy(s.Legs) }

func (s *Survey) branchesBy(legs [][2]int) (all []Branch) {
	next, walked := s.neighboursBy(legs), map[[2]int]bool{}
	for _, rings := range []bool{false, true} {
		for from := range next {
			for _, to := range next[from] {
				if walked[[2]int{from, to}] || (len(next[from]) == 2) != rings {
					continue
				}
				b := Branch{from}
				for at := from; ; at, to = to, next[to][0]+next[to][1]-at {
					b, walked[[2]int{at, to}], walked[[2]int{to, at}] = append(b, to), true, true
					if len(next[to]) != 2 || to == from {
						break
					}
				}
				all = append(all, b)
			}
		}
	}
	return all
}

// Length returns the voxels along a branch.
func (s *Survey) Length(b Branch) (voxels float64) {
	for i := 1; i < len(b); i++ {
		voxels += s.Stations[b[i]].Point().Sub(s.Stations[b[i-1]].Point()).Len()
	}
	return voxels
}

// Groups returns each connected set of the stations that have something in common, highest first within it.
func (s *Survey) Groups(member func(Station) bool) (groups [][]int) {
	next, seen := s.Neighbours(), make([]bool, len(s.Stations))
	for first := range s.Stations {
		var group []int
		for open := []int{first}; len(open) > 0; open = open[1:] {
			if i := open[0]; !seen[i] && member(s.Stations[i]) {
				seen[i], group, open = true, append(group, i), append(open, next[i]...)
			}
		}
		if group != nil {
			slices.SortStableFunc(group, func(a, b int) int { return int(s.Stations[b].At[2] - s.Stations[a].At[2]) })
			groups = append(groups, group)
		}
	}
	return groups
}

// Entrances returns the highest station of each way in.
func (s *Survey) Entrances() []int {
	stations := []int{}
	for _, group := range s.Groups(func(each Station) bool { return each.Entrance }) {
		stations = append(stations, group[0])
	}
	return stations
}

// Shafts returns the stations of each, from the top down. One at whose foot or brink the survey ends is left out, as its drop is unknown.
func (s *Survey) Shafts() [][]int {
	return slices.DeleteFunc(s.Groups(func(each Station) bool { return each.Form == procgen.Shaft }), func(shaft []int) bool { return len(shaft) == 1 })
}

// Bounds returns the box about all the passages.
func (s *Survey) Bounds() (box world.Box) {
	for _, each := range s.Stations {
		box = box.Union(each.about(0))
	}
	return box
}

// Heights returns those of the lowest and the highest station, in voxels.
func (s *Survey) Heights() (low, high int32) {
	low, high = s.Stations[0].At[2], s.Stations[0].At[2]
	for _, each := range s.Stations {
		low, high = min(low, each.At[2]), max(high, each.At[2])
	}
	return low, high
}

// Measures sum up a survey. The last four are those of Collon and others (2017), on the graph of branches, and are 0 where there are too few.
type Measures struct {
	Length    float64 `json:"length_metres"`
	Depth     float64 `json:"depth_metres"` // from the highest station to the lowest
	Entrances int     `json:"entrances"`
	Shafts    int     `json:"shafts"`
	Branches  int     `json:"branches"`
	Loops     int     `json:"loops"`
	Parts     int     `json:"parts"` // that no leg joins

	Tortuosity        float64 `json:"mean_tortuosity"`  // a branch's length over its chord
	LengthVariation   float64 `json:"length_variation"` // the branches' standard deviation over their mean
	MeanDegree        float64 `json:"mean_degree"`
	DegreeCorrelation float64 `json:"degree_correlation"` // Pearson's, between the two ends of a branch
}

// Measure works them out.
func (s *Survey) Measure() Measures {
	low, high := s.Heights()
	branches, next := s.Branches(), s.Neighbours()
	m := Measures{
		Depth: float64(high-low) * s.VoxelMetres, Entrances: len(s.Entrances()), Shafts: len(s.Shafts()), Branches: len(branches),
		Parts: len(s.Groups(func(Station) bool { return true })),
	}
	m.Loops = len(s.Legs) - len(s.Stations) + m.Parts
	var lengths, bends, degrees sums
	var products float64
	nodes := map[int]bool{}
	for _, b := range branches {
		from, to, length := b[0], b[len(b)-1], s.Length(b)
		lengths.add(length)
		if chord := s.Length(Branch{from, to}); chord > 0 {
			bends.add(length / chord)
		}
		nodes[from], nodes[to] = true, true
		degrees.add(float64(len(next[from])))
		degrees.add(float64(len(next[to])))
		products += 2 * float64(len(next[from])*len(next[to]))
	}
	m.Length, m.Tortuosity, m.MeanDegree = lengths.sum*s.VoxelMetres, bends.mean(), ratio(degrees.n, float64(len(nodes)))
	m.LengthVariation = ratio(math.Sqrt(ratio(lengths.scatter(), lengths.n-1)), lengths.mean())
	m.DegreeCorrelation = ratio(products-degrees.sum*degrees.mean(), degrees.scatter())
	return m
}

type sums struct{ n, sum, squares float64 }

func (s *sums) add(v float64) { s.n, s.sum, s.squares = s.n+1, s.sum+v, s.squares+v*v }

func (s *sums) mean() float64 { return ratio(s.sum, s.n) }

// scatter is the sum of the squares about the mean.
func (s *sums) scatter() float64 { return max(s.squares-s.sum*s.mean(), 0) }

func ratio(a, b float64) float64 {
	if b <= 0 {
		return 0
	}
	return a / b
}

// BranchNear returns the generated branch that has the station with the least distance, by some measure, and that distance.
func (s *Survey) BranchNear(branches []Branch, distance func(Station) float64) (best Branch, least float64) {
	least = math.Inf(1)
	for _, b := range branches {
		inner := b
		if len(b) > 2 {
			inner = b[1 : len(b)-1] // a junction would stand for any of its branches
		}
		for _, i := range inner {
			if d := distance(s.Stations[i]); s.Stations[i].Layer != 0 && d < least {
				best, least = b, d
			}
		}
	}
	return best, least
}

// Where returns the stations that lie in a region.
func (s *Survey) Where(contains func(world.Pos) bool) (stations []int) {
	for i, each := range s.Stations {
		if contains(each.At) {
			stations = append(stations, i)
		}
	}
	return stations
}
