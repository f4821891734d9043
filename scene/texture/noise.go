package texture

import "math"

// lattice returns a number from 0 to 1 for a point of a grid that repeats after so many cells, a power of two.
func lattice(x, y, cells int, salt uint32) float32 {
	h := (uint32(x&(cells-1))*0x9e3779b1 ^ uint32(y&(cells-1))*0x85ebca77 ^ salt*0xc2b2ae3d) * 0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float32((h^h>>13)*0x297a2d39>>8) / (1 << 24)
}

// noise is smooth, from -0.5 to 0.5, and repeats when u or v grows by 1.
func noise(u, v float32, cells int, salt uint32) float32 { return stretched(u, v, cells, cells, salt) }

// stretched is noise with no more columns than rows.
func stretched(u, v float32, columns, rows int, salt uint32) float32 {
	x, y := (u+1)*float32(columns), (v+1)*float32(rows)
	i, j := int(x), int(y)
	x, y = smoothstep(0, 1, x-float32(i)), smoothstep(0, 1, y-float32(j))
	along := func(j int) float32 {
		return mix(lattice(i&(columns-1), j, rows, salt), lattice((i+1)&(columns-1), j, rows, salt), x)
	}
	return mix(along(j), along(j+1), y) - 0.5
}

// fractal adds up ever finer noise, each keeping a share of the weight of the last.
func fractal(u, v float32, cells int, keep float32, salt uint32) (sum float32) {
	for weight := float32(1); cells <= 256; cells, weight = cells*2, weight*keep {
		sum += weight * noise(u, v, cells, salt<<10+uint32(cells))
	}
	return sum
}

// A plate is the one of a broken plane that a point is on. Its distances are in cells.
type plate struct {
	piece
	height float32 // of the point, as the plate is tilted
	soft   float32 // is like the edge, but with the corners rounded off
}

func flake(u, v float32, cells int, salt uint32) plate { return plates(u, v, cells, 1, salt) }

// plates breaks the plane round points that stray from a grid by up to a share of a cell.
func plates(u, v float32, cells int, stray float32, salt uint32) (p plate) {
	x, y := (u+1)*float32(cells), (v+1)*float32(cells)
	nearest, next := float32(9), float32(9)
	var distances [9]float32
	for n := range distances {
		i, j := int(x)+n%3-1, int(y)+n/3-1
		dx, dy := float32(i)+mix(0.5, lattice(i, j, cells, salt), stray)-x, float32(j)+mix(0.5, lattice(i, j, cells, salt+1), stray)-y
		distances[n] = float32(math.Sqrt(float64(dx*dx + dy*dy)))
		if next = min(next, max(distances[n], nearest)); distances[n] < nearest {
			nearest, p.column, p.row = distances[n], i&(cells-1), j&(cells-1)
			p.height = dx*(lattice(i, j, cells, salt+2)-0.5) + dy*(lattice(i, j, cells, salt+3)-0.3)
		}
	}
	if p.edge = next - nearest; stray == 1 {
		return p
	}
	const sharpness = 7
	others := -1.0
	for _, d := range distances {
		others += math.Exp(sharpness * float64(nearest-d))
	}
	p.soft = float32(-math.Log(max(others, 1e-6)) / sharpness)
	return p
}
