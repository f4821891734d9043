package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Panorama is a photograph of all directions. Its middle is towards +Y.
type Panorama struct {
	Width, Height int
	Pixels        []uint32 // from the top: three mantissas, and an exponent in the high byte

	sun      mgl64.Vec3
	sunLight rgb   // zero if it has none
	table    Table // without the sun
}

const (
	sunCone     = 7 * math.Pi / 180 // round the brightest pixel: it holds a lens's glare too
	sunContrast = 8                 // times the mean radiance, above which light in the cone is the sun's
)

// band returns a row's elevation, and the solid angle of each of its pixels.
func (p *Panorama) band(y int) (elevation, solidAngle float64) {
	step := math.Pi / float64(p.Height)
	elevation = math.Pi/2 - (float64(y)+0.5)*step
	return elevation, 2 * math.Cos(elevation) * math.Sin(step/2) * 2 * math.Pi / float64(p.Width)
}

// bearing is a column's angle from +X, anticlockwise.
func (p *Panorama) bearing(x int) float64 {
	return math.Pi/2 + 2*math.Pi*(0.5-(float64(x)+0.5)/float64(p.Width))
}

func (p *Panorama) direction(x, y int) mgl64.Vec3 {
	elevation, _ := p.band(y)
	return mgl64.SphericalToCartesian(1, math.Pi/2-elevation, p.bearing(x))
}

// brightest returns the brightest pixel, and the mean luminance of all that is well away from it.
func (p *Panorama) brightest() (peak mgl64.Vec3, rest float64) {
	best, most := 0, 0.0
	for i, pixel := range p.Pixels {
		if l := Luminance(decode(pixel)); l > most {
			best, most = i, l
		}
	}
	peak = p.direction(best%p.Width, best/p.Width)
	p.each(peak, func(_, _ int, c rgb, solidAngle float64, near bool) {
		if !near {
			rest += Luminance(c) * solidAngle / (4 * math.Pi)
		}
	})
	return peak, rest
}

// each visits every pixel, and says whether it is in the sun's cone round a direction.
func (p *Panorama) each(peak mgl64.Vec3, visit func(x, y int, c rgb, solidAngle float64, near bool)) {
	for y := range p.Height {
		elevation, solidAngle := p.band(y)
		level := math.Abs(elevation-math.Asin(peak[2])) < sunCone
		for x, pixel := range p.Pixels[y*p.Width:][:p.Width] {
			visit(x, y, decode(pixel), solidAngle, level && p.direction(x, y).Dot(peak) > math.Cos(sunCone))
		}
	}
}

// analyse takes the sun out, since a bounce ray that met it by chance would make a spark, and averages the rest into the table.
func (p *Panorama) analyse() {
	peak, rest := p.brightest()
	var sums [Rows][Columns]mgl64.Vec4
	columns, rows := make([]int, p.Width), make([]int, p.Height)
	for x := range columns {
		columns[x] = int(p.bearing(x)/(2*math.Pi)*Columns+Columns+0.5) % Columns
	}
	for y := range rows {
		elevation, _ := p.band(y)
		rows[y] = int(rowOf(elevation) + 0.5)
	}
	p.each(peak, func(x, y int, c rgb, solidAngle float64, near bool) {
		if l := Luminance(c); near && l > sunContrast*rest {
			excess := c.Mul(1 - sunContrast*rest/l)
			p.sunLight, c = p.sunLight.Add(excess.Mul(solidAngle)), c.Sub(excess)
			p.sun = p.sun.Add(p.direction(x, y).Mul(Luminance(excess) * solidAngle))
		}
		sum := &sums[rows[y]][columns[x]]
		*sum = sum.Add(c.Vec4(1).Mul(solidAngle))
	})
	p.sun = p.sun.Add(peak.Mul(1e-30)).Normalize()
	// A cell that no pixel's middle falls in, as in the thin rows at the horizon, takes the nearest that has one.
	for row := range Rows {
		y := min(int((0.5-elevationOf(float64(row))/math.Pi)*float64(p.Height)), p.Height-1)
		for column := range Columns {
			sum := sums[row][column]
			if sum[3] == 0 {
				sum = sums[rows[y]][columns[int((1.75-float64(column)/Columns)*float64(p.Width))%p.Width]]
			}
			p.table.set(row, column, sum.Vec3().Mul(1/sum[3]))
		}
	}
}
