package globe

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/internal/sky"
	"karst/render/look"
	"karst/scene/property"
	"karst/world"
)

// The sizes of the tables, as shaders/globe_air.glsl has them.
const (
	heights, slants = 32, 64
	ambients        = 129
	suns            = 65
	rows, level     = 13, 4 // the second is the horizon's row
	columns         = 7
)

type entry [4]float32

func entryOf(c rgb) entry { return entry{float32(c[0]), float32(c[1]), float32(c[2])} }
func (e entry) rgb() rgb  { return rgb{float64(e[0]), float64(e[1]), float64(e[2])} }

// A dome is the radiance of each direction at the sea's level. Rows rise from the nadir, and columns turn away from the sun's bearing.
type dome [rows][columns]entry

// Tables hold the light of a body of unit irradiance at any elevation, and so serve the sun and the moon, at any place and hour.
type Tables struct {
	direct   [heights][slants]entry // the share that reaches a height, by the sine over the edge of the globe's shadow
	ambient  [ambients]entry        // the mean radiance of light that has been scattered
	mean     [suns]entry            // of the clear sky
	lighting [suns]dome             // what bounce rays meet, with the clouds' mean in it
}

// An Atmosphere is a globe's air with its tables. The zero Atmosphere is ready for [Atmosphere.Update].
type Atmosphere struct {
	Tables *Tables

	air    Air
	clear  []dome
	cover  float64
	ground property.Colour
}

// Update brings the tables up to date, and reports whether they changed. Neither the hour nor the eye has a part in them.
func (a *Atmosphere) Update(g world.Globe, o *look.Outdoors) bool {
	air, cover := AirOf(g, o.Sky.Haze), o.Clouds.Cover
	if air.Thickness == 0 {
		cover = 0
	}
	if a.Tables == nil {
		a.Tables, a.clear = new(Tables), make([]dome, suns)
	}
	changed := air != a.air || cover != a.cover || o.Sky.Ground != a.ground
	if air != a.air {
		a.air = air
		a.fillDirect()
		a.fillAmbient()
		a.fillClear()
	}
	if changed {
		a.cover, a.ground = cover, o.Sky.Ground
		a.fillLighting()
	}
	return changed
}

// sineOf spreads some entries from -1 to 1, so that they crowd towards the horizon.
func sineOf(i, entries int) float64 {
	s := 2*float64(i)/float64(entries-1) - 1
	return s * math.Abs(s)
}

// between blends a table at a place from 0 to 1.
func between(table []entry, place float64) rgb {
	at := mgl64.Clamp(place, 0, 1) * float64(len(table)-1)
	i := min(int(at), len(table)-2)
	return sky.Blend(table[i].rgb(), table[i+1].rgb(), at-float64(i))
}

// bySine blends a table whose entries are for [sineOf].
func bySine(table []entry, sine float64) rgb {
	return between(table, 0.5+math.Copysign(math.Sqrt(math.Abs(sine)), sine)/2)
}

func (a *Atmosphere) fillDirect() {
	for i := range a.Tables.direct {
		height := top * math.Pow(float64(i)/(heights-1), 2)
		edge := a.air.horizon(height) - a.air.Penumbra()
		for j := range slants {
			a.Tables.direct[i][j] = entryOf(a.air.sunlight(height, edge+(1-edge)*math.Pow(float64(j)/(slants-1), 2)))
		}
	}
}

// direct looks up the share of a body's light that reaches a height.
func (a *Atmosphere) direct(height, sine float64) rgb {
	edge, at := a.air.horizon(height)-a.air.Penumbra(), math.Sqrt(mgl64.Clamp(height/top, 0, 1))*(heights-1)
	i, slant := min(int(at), heights-2), math.Sqrt(max(sine-edge, 0)/(1-edge))
	return sky.Blend(between(a.Tables.direct[i][:], slant), between(a.Tables.direct[i+1][:], slant), at-float64(i))
}

func (a *Atmosphere) fillAmbient() {
	var ambient [ambients]rgb
	for i := range ambient {
		sine, column := sineOf(i, ambients), rgb{}
		a.air.march(0, 1, 24, func(height, _, length float64) {
			molecules, dust, _ := a.air.coefficients(height)
			column = column.Add(sky.Times(molecules.Add(sky.Grey(dust/4)), a.direct(height, sine)).Mul(length))
		})
		ambient[i] = sky.Ambient(column, a.direct(0, sine).Mul(max(sine, 0)))
	}
	sky.LingerAtDusk(ambient[:], a.air.twilight())
	for i, c := range ambient {
		a.Tables.ambient[i] = entryOf(c)
	}
}

// rowSine returns that of a row's elevation. It takes halves too.
func rowSine(row float64) float64 {
	if row < level {
		below := 1 - row/level
		return -below * below
	}
	return math.Pow(min((row-level)/(rows-1-level), 1), 2)
}

// columnCosine returns that of the angle between a column and the sun's bearing. It takes halves too.
func columnCosine(column float64) float64 {
	return 1 - 2*math.Pow(mgl64.Clamp(column/(columns-1), 0, 1), 2)
}

// mean returns the radiance of an even sky that would light level ground as the dome does.
func (d *dome) mean() (mean rgb) {
	for row := level; row < rows; row++ {
		low, high := max(rowSine(float64(row)-0.5), 0), rowSine(float64(row)+0.5)
		for column, e := range d[row] {
			wide := math.Acos(columnCosine(float64(column)+0.5)) - math.Acos(columnCosine(float64(column)-0.5))
			mean = mean.Add(e.rgb().Mul((high*high - low*low) * wide / math.Pi))
		}
	}
	return mean
}

// airlessFill is the radiance that lights the shadows of a world with no air by day, which would else be too black to work in.
const airlessFill = 0.006

func (a *Atmosphere) fillClear() {
	type step struct {
		along, radius   float64
		molecules, dust rgb // the share of the light there that each scatters to the eye
	}
	for row := level; row < rows; row++ {
		var steps []step
		rise, seen := rowSine(float64(row)), sky.Grey(1)
		a.air.march(0, rise, 12, func(along, radius, length float64) {
			molecules, dust, extinction := a.air.coefficients(radius - a.air.Ratio)
			left, share := sky.Decay(extinction.Mul(length)), seen
			for c := range share {
				share[c] *= sky.Lift * (1 - left[c]) / max(extinction[c], 1e-12)
			}
			steps, seen = append(steps, step{along, radius, sky.Times(molecules, share), share.Mul(dust)}), sky.Times(seen, left)
		})
		for sun := range a.clear {
			sine := sineOf(sun, suns)
			for column := range columns {
				cosine := rise*sine + math.Sqrt((1-rise*rise)*(1-sine*sine))*columnCosine(float64(column))
				byMolecules, byDust := sky.Phases(cosine)
				sum := sky.Grey(airlessFill * max(1-a.air.Thickness, 0) * sky.Smoothstep(-0.3, 0.1, sine))
				for _, s := range steps {
					there := (a.air.Ratio*sine + s.along*cosine) / s.radius
					sum = sum.Add(sky.Times(a.direct(s.radius-a.air.Ratio, there), s.molecules.Mul(byMolecules).Add(s.dust.Mul(byDust))))
					sum = sum.Add(sky.Times(bySine(a.Tables.ambient[:], there), s.molecules.Add(s.dust)))
				}
				a.clear[sun][row][column] = entryOf(sum)
			}
		}
	}
}

func (a *Atmosphere) fillLighting() {
	for sun := range a.clear {
		clear, sine := &a.clear[sun], sineOf(sun, suns)
		mean := clear.mean()
		_, cloud := sky.CloudLight(mean, a.direct(sky.CloudLightHeight/(1000*earthAir), sine), sine, a.cover)
		ground := sky.GroundUnder(sky.Blend(mean, cloud, a.cover), a.ground)
		a.Tables.mean[sun] = entryOf(mean)
		for row := range rows {
			for column := range columns {
				c := sky.Blend(clear[max(row, level)][column].rgb(), cloud, a.cover)
				if row < level {
					c = sky.Blend(ground, c, sky.GroundHaze(rowSine(float64(row))))
				}
				a.Tables.lighting[sun][row][column] = entryOf(c)
			}
		}
	}
}
