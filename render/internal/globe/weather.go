package globe

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/parallel"
	"karst/render/internal/sky"
)

const (
	weatherEdge = 256 // texels along a face of the cube, as shaders/globe_clouds.glsl has it
	// WeatherWords is the length of [Weather].
	WeatherWords = 6 * weatherEdge * weatherEdge
)

// Weather returns a cube's map of where clouds form first: fronts that storms wind up, a band round the equator, and clear skies beside it.
// Its values are ranks, so that any share of the globe is above the matching level. A word holds the four corners of a texel.
var Weather = sync.OnceValue(func() []uint32 {
	const side = weatherEdge + 1 // faces share their edges, so there is no seam
	storms, field := newStorms(), make([]float32, 6*side*side)
	parallel.Each(context.Background(), 6*side, nil, func(line int) {
		for x := range side {
			field[line*side+x] = float32(dampness(onCube(line/side, x, line%side), storms))
		}
	})
	ranks, words := rank(field), make([]uint32, WeatherWords)
	for i := range words {
		at := (i/weatherEdge/weatherEdge*side+i/weatherEdge%weatherEdge)*side + i%weatherEdge
		words[i] = uint32(ranks[at]) | uint32(ranks[at+1])<<8 | uint32(ranks[at+side])<<16 | uint32(ranks[at+side+1])<<24
	}
	return words
})

// onCube returns the direction of a texel's corner. A face is twice its axis, plus 1 if it looks down it.
func onCube(face, x, y int) (dir mgl64.Vec3) {
	axis := face / 2
	dir[axis], dir[(axis+1)%3], dir[(axis+2)%3] = float64(1-face%2*2), 2*float64(x)/weatherEdge-1, 2*float64(y)/weatherEdge-1
	return dir.Normalize()
}

// rank returns the share of the values below each, in 255ths. They are from -2 to 2.
func rank(field []float32) []uint8 {
	const bins = 1 << 14
	binOf := func(v float32) int { return int(min(max(v+2, 0)*bins/4, bins-1)) }
	below, ranks := make([]int, bins+1), make([]uint8, len(field))
	for _, v := range field {
		below[binOf(v)+1]++
	}
	for i := range bins {
		below[i+1] += below[i]
	}
	for i, v := range field {
		ranks[i] = uint8(below[binOf(v)] * 256 / len(field))
	}
	return ranks
}

// A storm winds the air round its eye, by so many radians there and by none at its radius.
type storm struct {
	eye           mgl64.Vec3
	radius, twist float64
}

// newStorms scatters them over the middle latitudes, turning anticlockwise in the north.
func newStorms() (storms []storm) {
	random := rand.New(rand.NewPCG(7, 11))
	for n := range 22 {
		hemisphere := float64(1 - n%2*2)
		north, radius := hemisphere*(0.28+0.62*random.Float64()), 0.16+0.26*random.Float64()
		sin, cos := math.Sincos(2.4*float64(n/2) + hemisphere + 0.6*random.Float64())
		level := math.Sqrt(1 - north*north)
		storms = append(storms, storm{mgl64.Vec3{sin * level, north, cos * level}, radius, -hemisphere * (2.2 + 3*random.Float64())})
	}
	return storms
}

// dampness is greater where there is more cloud.
func dampness(dir mgl64.Vec3, storms []storm) (damp float64) {
	north := math.Abs(dir[1])
	damp = 0.1*sky.Smoothstep(0.16, 0, north) - 0.12*sky.Smoothstep(0.24, 0, math.Abs(north-0.36)) + 0.06*sky.Smoothstep(0.5, 0.8, north)
	for _, s := range storms {
		if away := dir.Sub(s.eye).LenSqr(); away < s.radius*s.radius {
			near := 1 - math.Sqrt(away)/s.radius
			dir, damp = mgl64.QuatRotate(s.twist*near*near*near*(2-near), s.eye).Rotate(dir), damp+0.2*near*near
		}
	}
	// Winds draw it out from west to east, and eddies fray it.
	at := mgl64.Vec3{dir[0], 1.7 * dir[1], dir[2]}.Mul(3.1)
	at = at.Add(mgl64.Vec3{noise(at, 1), noise(at, 2), noise(at, 3)}.Mul(0.55))
	weight := 0.5
	for octave := range uint32(6) {
		damp += weight * noise(at, 4+octave)
		at, weight = mgl64.Vec3{at[1] + 0.4*at[2], at[2] - 0.4*at[1], at[0]}.Mul(1.95), weight*0.66
	}
	return damp
}

// noise is gradient noise, from about -1 to 1.
func noise(at mgl64.Vec3, seed uint32) (sum float64) {
	var cell [3]uint32
	var ease mgl64.Vec3
	for axis, v := range at {
		low := math.Floor(v)
		cell[axis], at[axis] = uint32(int32(low)), v-low
		ease[axis] = at[axis] * at[axis] * (3 - 2*at[axis])
	}
	for corner := range uint32(8) {
		x, y, z := corner&1, corner>>1&1, corner>>2
		hash := (cell[0]+x)*0x9e3779b1 ^ (cell[1]+y)*0x85ebca77 ^ (cell[2]+z)*0xc2b2ae3d ^ seed*0x27d4eb2f
		hash = (hash ^ hash>>15) * 0x2c1b3c6d
		slope := float64(int8(hash>>24))*(at[0]-float64(x)) + float64(int8(hash>>16))*(at[1]-float64(y)) + float64(int8(hash>>8))*(at[2]-float64(z))
		sum += slope * math.Abs((float64(1-x)-ease[0])*(float64(1-y)-ease[1])*(float64(1-z)-ease[2]))
	}
	return sum / 96
}
