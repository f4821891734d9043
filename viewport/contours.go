package viewport

import (
	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// A Solid is some voxels whose shape can be drawn.
type Solid interface {
	Bounds() world.Box
	Contains(world.Pos) bool
}

const (
	contourSlices  = 8    // across the longest side
	contourSamples = 96   // along the longest side of a slice, at most
	contourBudget  = 6000 // lines; a speckled shape is sampled more coarsely until it fits
)

// Contours returns a cage for a shape: its outlines in a few planes across each axis.
// They follow the voxels of a small shape exactly, and those of a large one in coarser steps.
func Contours(s Solid) []Line {
	bounds := s.Bounds()
	if bounds.Empty() {
		return nil
	}
	size := bounds.Size()
	longest := max(size[0], size[1], size[2])
	for pitch := (longest + contourSamples - 1) / contourSamples; ; pitch *= 2 {
		var lines []Line
		for axis := range 3 {
			length := int64(size[axis]) // a few times that overflows an int32
			slices := min(max(length*contourSlices/int64(longest), 3), length)
			for i := range slices {
				lines = appendSlice(lines, s, axis, bounds.Min[axis]+int32((2*i+1)*length/(2*slices)), pitch)
			}
		}
		if len(lines) <= contourBudget {
			return lines
		}
	}
}

// appendSlice adds the outline of the voxels at one coordinate along an axis, with straight runs joined.
func appendSlice(lines []Line, s Solid, axis int, at, pitch int32) []Line {
	bounds, plane := s.Bounds(), [2]int{(axis + 1) % 3, (axis + 2) % 3}
	var count [2]int32
	for i, a := range plane {
		count[i] = (bounds.Size()[a] + pitch - 1) / pitch
	}
	// A rim of empty samples closes the outline at the bounds.
	index := func(c [2]int32) int32 { return (c[1]+1)*(count[0]+2) + c[0] + 1 }
	inside := make([]bool, (count[0]+2)*(count[1]+2))
	for v := range count[1] {
		for u := range count[0] {
			var p world.Pos
			p[axis] = at
			for i, n := range [2]int32{u, v} {
				p[plane[i]] = min(bounds.Min[plane[i]]+n*pitch+pitch/2, bounds.Max[plane[i]]-1)
			}
			inside[index([2]int32{u, v})] = s.Contains(p)
		}
	}
	corner := func(c [2]int32) (p mgl64.Vec3) {
		p[axis] = float64(at) + 0.5
		for i, a := range plane {
			p[a] = float64(min(bounds.Min[a]+c[i]*pitch, bounds.Max[a]))
		}
		return p
	}
	for along := range 2 {
		for row := range count[1-along] + 1 {
			var start, here [2]int32
			running := false
			for here[1-along] = row; here[along] <= count[along]; here[along]++ {
				before := here
				before[1-along]--
				edge := inside[index(here)] != inside[index(before)]
				if edge && !running {
					start = here
				} else if running && !edge {
					lines = append(lines, Line{corner(start), corner(here)})
				}
				running = edge
			}
		}
	}
	return lines
}
