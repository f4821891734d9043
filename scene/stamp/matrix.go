package stamp

import (
	"math"

	"karst/world"
)

// A Matrix is a linear map, indexed by row and then column.
type Matrix [3][3]float64

// Rotation returns the turn by degrees about X, then Y, then Z.
func Rotation(degrees [3]float64) Matrix {
	m := Matrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	for axis, angle := range degrees {
		if angle == 0 {
			continue
		}
		sin, cos := math.Sincos(math.Mod(angle, 360) * math.Pi / 180)
		u, v := (axis+1)%3, (axis+2)%3
		for col := range 3 {
			m[u][col], m[v][col] = cos*m[u][col]-sin*m[v][col], sin*m[u][col]+cos*m[v][col]
		}
	}
	// Quarter turns must be exact, whichever angles add up to them.
	for row := range m {
		for col, value := range m[row] {
			if whole := math.Round(value); math.Abs(value-whole) < 1e-9 {
				m[row][col] = whole
			}
		}
	}
	return m
}

// Degrees is the inverse of [Rotation], with angles in (-180, 180].
func (m Matrix) Degrees() (degrees [3]float64) {
	level := math.Hypot(m[0][0], m[1][0])
	radians := [3]float64{math.Atan2(m[2][1], m[2][2]), math.Atan2(-m[2][0], level), math.Atan2(m[1][0], m[0][0])}
	if level < 1e-7 { // X and Z turn about the same line, so Z takes it all
		radians[0], radians[2] = 0, math.Atan2(-m[0][1], m[1][1])
	}
	for axis, r := range radians {
		switch d := math.Round(r*180/math.Pi*1e9) / 1e9; {
		case d <= -180:
			degrees[axis] = 180
		case d != 0: // leaves no negative zero for a panel to show
			degrees[axis] = d
		}
	}
	return degrees
}

// Times returns the map that does n and then m.
func (m Matrix) Times(n Matrix) (product Matrix) {
	for row := range 3 {
		for col := range 3 {
			product[row][col] = m[row][0]*n[0][col] + m[row][1]*n[1][col] + m[row][2]*n[2][col]
		}
	}
	return product
}

// Transposed returns the matrix with its rows as columns, which undoes a turn or a mirror.
func (m Matrix) Transposed() (t Matrix) {
	for row := range m {
		for col, value := range m[row] {
			t[col][row] = value
		}
	}
	return t
}

// Orientation returns a placement's mirrors followed by its turn.
func Orientation(p world.Placement) Matrix {
	m := Rotation(p.Turn)
	for col, mirrored := range p.Mirror {
		if mirrored {
			m[0][col], m[1][col], m[2][col] = -m[0][col], -m[1][col], -m[2][col]
		}
	}
	return m
}

// aligned reports whether an orientation takes axes to axes.
func (m Matrix) aligned() bool {
	for _, row := range m {
		for _, value := range row {
			if value != math.Trunc(value) {
				return false
			}
		}
	}
	return true
}

// turn returns an orientation that takes axes to axes in the form that turns bricks.
func (m Matrix) turn() (t world.Turn) {
	for row := range m {
		for col, value := range m[row] {
			if value != 0 {
				t.Step[row], t.Flip[row] = uint8(col+3-row)%3, value < 0
			}
		}
	}
	return t
}

// fractionBits is the precision of a point. Whole-number arithmetic gives the
// same voxels on every machine, so a layer restamped elsewhere shows no seam.
const fractionBits = 28

// A point is a position in fixed point.
type point [3]int64

func (p point) plus(q point) point  { return point{p[0] + q[0], p[1] + q[1], p[2] + q[2]} }
func (p point) minus(q point) point { return point{p[0] - q[0], p[1] - q[1], p[2] - q[2]} }

func (p point) cell() world.Pos {
	return world.Pos{int32(p[0] >> fractionBits), int32(p[1] >> fractionBits), int32(p[2] >> fractionBits)}
}

// A mapping holds the image of half a voxel's step along each axis.
type mapping [3]point

// mappings returns the maps from a prefab's space to the stamp's, and back.
func mappings(orientation Matrix, scale float64) (forth, back mapping) {
	const half = 1 << (fractionBits - 1)
	for row := range 3 {
		for col := range 3 {
			forth[col][row] = int64(math.Round(orientation[row][col] * scale * half))
			back[row][col] = int64(math.Round(orientation[row][col] / scale * half))
		}
	}
	return forth, back
}

// centre returns the image of a voxel's centre.
func (m *mapping) centre(v world.Pos) point {
	x, y, z := 2*int64(v[0])+1, 2*int64(v[1])+1, 2*int64(v[2])+1
	return point{m[0][0]*x + m[1][0]*y + m[2][0]*z, m[0][1]*x + m[1][1]*y + m[2][1]*z, m[0][2]*x + m[1][2]*y + m[2][2]*z}
}

// around returns a box around the cells that the image of b touches.
func (m *mapping) around(b world.Box) world.Box {
	var lo, hi point
	for col, step := range m {
		for row, s := range step {
			from, to := 2*s*int64(b.Min[col]), 2*s*int64(b.Max[col])
			lo[row], hi[row] = lo[row]+min(from, to), hi[row]+max(from, to)
		}
	}
	return world.Box{Min: lo.cell(), Max: hi.minus(point{1, 1, 1}).cell().Offset(1)}
}
