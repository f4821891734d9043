package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The Earth's air, in kilometres: molecules and dust that thin with height, and a layer of ozone.
const (
	earthRadius  = 6360.0
	airHeight    = 80.0
	rayleighFall = 8.0
	mieFall      = 1.2
	mieAtHaze1   = 0.012
	mieAlbedo    = 0.9
	mieForward   = 0.76
	groundAlbedo = 0.15
)

var (
	rayleigh = rgb{0.005802, 0.013558, 0.0331}
	ozone    = rgb{0.0029, 0.0021, 0.0001}
)

const (
	shells = 24  // of air, which are thinnest at the ground
	angles = 128 // of the sun, which crowd towards the horizon
)

// An atmosphere holds all that does not depend on where the sun is. Light that is scattered
// once is integrated along each ray; the rest is estimated from the column of air overhead.
type atmosphere struct {
	haze    float64
	direct  [shells][angles + 1]rgb // the share of sunlight that reaches a shell
	ambient [angles + 1]rgb         // the mean radiance of scattered light
	rays    [horizon + 1][shells]segment
}

// A segment is where a row's ray crosses a shell.
type segment struct {
	along, up     float64 // the vertical there, as seen from the eye
	rayleigh, mie rgb     // the share of the light there that each scatters to the eye
}

func shellFloor(shell float64) float64 { return airHeight * math.Pow(shell/shells, 2.5) }

func angleOf(cosine float64) float64 {
	return angles / 2 * (1 + math.Copysign(math.Sqrt(min(math.Abs(cosine), 1)), cosine))
}

func lookUp(table *[angles + 1]rgb, angle float64) rgb {
	i := min(int(angle), angles-1)
	return Blend(table[i], table[i+1], angle-float64(i))
}

// Coefficients returns the scattering and the extinction of the Earth's air at a height, per kilometre.
func Coefficients(haze, height float64) (molecules rgb, dust float64, extinction rgb) {
	molecules, dust = rayleigh.Mul(math.Exp(-height/rayleighFall)), haze*mieAtHaze1*math.Exp(-height/mieFall)
	return molecules, dust * mieAlbedo, molecules.Add(Grey(dust)).Add(ozone.Mul(max(1-math.Abs(height-25)/15, 0)))
}

// Phases returns how much molecules and dust scatter, per steradian, by the cosine of the angle.
func Phases(cosine float64) (byMolecules, byDust float64) {
	spread := 1 + mieForward*mieForward - 2*mieForward*cosine
	return 3 / (16 * math.Pi) * (1 + cosine*cosine), (1 - mieForward*mieForward) / (4 * math.Pi * spread * math.Sqrt(spread))
}

// Ambient estimates the mean radiance of scattered light, from the sunlight that the column of air overhead scatters and that which reaches level ground.
// It comes from all round, through about three times the air that is overhead, and from the ground.
func Ambient(column, onGround rgb) rgb {
	return column.Mul(3 / (4 * math.Pi)).Add(onGround.Mul(groundAlbedo / (2 * math.Pi)))
}

// Decay returns the share of light that passes an optical depth.
func Decay(depth rgb) rgb { return rgb{math.Exp(-depth[0]), math.Exp(-depth[1]), math.Exp(-depth[2])} }

// halfChord is the distance from a ray's nearest point to the Earth's centre to where it reaches a radius.
func halfChord(radius, nearest float64) float64 {
	return math.Sqrt(max(radius*radius-nearest*nearest, 0))
}

func (a *atmosphere) build(haze float64) {
	a.haze = haze
	var floors [shells + 1]float64
	var middles, dust [shells]float64
	var molecules, extinction [shells]rgb
	for i := range floors {
		floors[i] = earthRadius + shellFloor(float64(i))
	}
	for i := range shells {
		middles[i] = (floors[i] + floors[i+1]) / 2
		molecules[i], dust[i], extinction[i] = Coefficients(haze, middles[i]-earthRadius)
	}
	for angle := range angles + 1 {
		s := float64(angle)/(angles/2) - 1
		cosine, column := s*math.Abs(s), rgb{}
		for i, radius := range middles {
			nearest, start, depth := radius*math.Sqrt(1-cosine*cosine), radius*cosine, rgb{}
			if cosine < 0 {
				nearest = max(nearest, earthRadius) // in the shadow's soft edge, light grazes the ground
			}
			for j := range shells {
				in, out := halfChord(floors[j], nearest), halfChord(floors[j+1], nearest)
				depth = depth.Add(extinction[j].Mul(max(out-max(in, start), 0) + max(-in-max(-out, start), 0)))
			}
			// The Earth's shadow has a soft edge, or each shell would draw a line across the dusk.
			edge := -halfChord(radius, earthRadius) / radius
			a.direct[i][angle] = Decay(depth).Mul(Smoothstep(edge-0.012, edge+0.004, cosine))
			column = column.Add(Times(molecules[i].Add(Grey(dust[i]/4)), a.direct[i][angle]).Mul(floors[i+1] - floors[i]))
		}
		a.ambient[angle] = Ambient(column, a.direct[0][angle].Mul(max(cosine, 0)))
	}
	LingerAtDusk(a.ambient[:], 1)
	for row := range a.rays {
		sin, cos := math.Sincos(elevationOf(float64(row + horizon)))
		seen := Grey(1)
		for i := range shells {
			in, out := halfChord(floors[i], earthRadius*cos)-earthRadius*sin, halfChord(floors[i+1], earthRadius*cos)-earthRadius*sin
			vertical := mgl64.Vec2{(in + out) / 2 * cos, earthRadius + (in+out)/2*sin}.Normalize()
			left := Decay(extinction[i].Mul(out - in))
			var length rgb
			for c := range length {
				length[c] = seen[c] * (1 - left[c]) / extinction[i][c]
			}
			a.rays[row][i], seen = segment{vertical[0], vertical[1], Times(molecules[i], length), length.Mul(dust[i])}, Times(seen, left)
		}
	}
}

// duskFall is the sine of the sun's descent over which twilight fades by e.
const duskFall = 0.021

// LingerAtDusk keeps scattered light from ending when the air overhead goes dark: it still comes from the west.
// The entries are for sines of the sun from -1 to 1, evenly spaced in their square roots. Twilight is so many times as wide as the Earth's.
func LingerAtDusk(ambient []rgb, width float64) {
	half := len(ambient) / 2
	for angle := half - 1; angle >= 0; angle-- {
		descent := float64(2*(half-angle)-1) / float64(half*half)
		for c, before := range ambient[angle+1] {
			ambient[angle][c] = max(ambient[angle][c], before*math.Exp(-descent/(duskFall*width)))
		}
	}
}

// through returns the share of a body's light that reaches a height, in kilometres, given the sine of its elevation.
func (a *atmosphere) through(height, sine float64) rgb {
	shell := min(int(shells*math.Pow(max(height, 0)/airHeight, 1/2.5)), shells-1)
	return lookUp(&a.direct[shell], angleOf(sine))
}

// A glow is the sky that a body of unit irradiance makes, from its own bearing round to the opposite one.
type glow [horizon + 1][Columns/2 + 1]rgb

func (a *atmosphere) scatter(g *glow, body mgl64.Vec3) {
	level := math.Hypot(body[0], body[1])
	for row := range g {
		sin, cos := math.Sincos(elevationOf(float64(row + horizon)))
		for column := range g[row] {
			towards := level * math.Cos(2*math.Pi*float64(column)/Columns)
			byMolecules, byDust := Phases(towards*cos + body[2]*sin)
			var sum rgb
			for i := range a.rays[row] {
				s := &a.rays[row][i]
				angle := angleOf(s.along*towards + s.up*body[2])
				at := min(int(angle), angles-1)
				share, direct := angle-float64(at), &a.direct[i]
				for c := range sum {
					sum[c] += (direct[at][c]+(direct[at+1][c]-direct[at][c])*share)*(s.rayleigh[c]*byMolecules+s.mie[c]*byDust) +
						(a.ambient[at][c]+(a.ambient[at+1][c]-a.ambient[at][c])*share)*(s.rayleigh[c]+s.mie[c])
				}
			}
			g[row][column] = sum
		}
	}
}

// at returns the glow so many columns from the body's bearing.
func (g *glow) at(row int, columns float64) rgb {
	columns = math.Abs(columns - Columns*math.Round(columns/Columns))
	i := min(int(columns), Columns/2-1)
	return Blend(g[row][i], g[row][i+1], columns-float64(i))
}

// onGround returns the luminance that the glow gives level ground.
func (g *glow) onGround() (sum float64) {
	for row := range g {
		share := levelShare(row+horizon) * math.Pi / Columns
		for column := range Columns {
			sum += Luminance(g[row][min(column, Columns-column)]) * share
		}
	}
	return sum
}
