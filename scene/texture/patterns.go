package texture

import (
	"math"

	"karst/world"
)

// A pattern is a built-in texture. u runs to the right and v down, and it repeats when either grows by 1.
type pattern struct {
	at     func(u, v float32) texel
	relief float32 // the full range of its heights, as a share of its width
}

var patterns = [len(world.PatternNames)]pattern{
	world.Rock:         {rock, usualRelief},
	world.Brickwork:    {brickwork, 0.009},
	world.Blocks:       {blocks, 0.014},
	world.Cobbles:      {cobbles, 0.03},
	world.Planks:       {planks, 0.006},
	world.Tiles:        {tiles, 0.004},
	world.Plaster:      {plaster, 0.012},
	world.Sand:         {sand, 0.012},
	world.BrushedMetal: {brushedMetal, 0.0006},
}

// shaded returns a texel that is so many times as bright as plain, and so much redder and less blue.
func shaded(shade, warmth, height float32) texel {
	shade = plainGrey * max(shade, 0.02)
	return texel{shade * (1 + warmth), shade, shade * (1 - warmth), height}
}

func smoothstep(from, to, x float32) float32 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

func mix(a, b, t float32) float32 { return a + (b-a)*t }

// A piece is one brick, board or tile, as seen from a point of it.
type piece struct {
	column, row int
	x, y        float32 // of the point, from -0.5 to 0.5
	edge        float32 // how far the point is from the nearest joint, in courses
}

// draw returns one of the piece's own numbers, from -0.5 to 0.5.
func (p piece) draw(salt uint32) float32 { return lattice(p.column, p.row, 64, salt) - 0.5 }

// coursed lays pieces in rows, each of which is shifted by some pieces. The counts are powers of two.
func coursed(u, v float32, columns, rows int, shift func(row int) float32) piece {
	y := (v + 1) * float32(rows)
	row := int(y) & (rows - 1)
	x := (u+1)*float32(columns) + shift(row)
	p := piece{column: int(x) & (columns - 1), row: row, x: x - float32(int(x)) - 0.5, y: y - float32(int(y)) - 0.5}
	p.edge = min((0.5-max(p.x, -p.x))*float32(rows)/float32(columns), 0.5-max(p.y, -p.y))
	return p
}

func brickwork(u, v float32) texel {
	p, rough := coursed(u, v, 8, 16, func(row int) float32 { return float32(row%2) / 2 }), fractal(u, v, 32, 0.65, 30)
	face := smoothstep(0.04, 0.12, p.edge+0.05*rough)
	burnt := smoothstep(0.36, 0.5, p.draw(2))
	shade := (1 + 0.55*p.draw(1) + 0.35*rough + 0.25*noise(u, v, 4, 31)) * (1 - 0.4*burnt)
	top := 0.75 + 0.2*p.draw(3) + 0.25*(p.x*p.draw(4)+p.y*p.draw(5)) + 0.16*rough
	return shaded(mix(0.38+0.2*rough, shade, face), mix(-0.35, 0.3*p.draw(6)-0.12*burnt, face), mix(0.15+0.08*rough, top, face))
}

func blocks(u, v float32) texel {
	p, rough := coursed(u, v, 4, 8, func(row int) float32 { return float32(row%2)/2 + float32(int(4*lattice(row, 0, 8, 40)))/8 }), fractal(u, v, 16, 0.62, 41)
	edge := p.edge + 0.035*rough
	face, chisel := smoothstep(0.008, 0.035, edge), flake(u+0.01*rough, v, 32, 42)
	top := 0.4 + 0.3*smoothstep(0.01, 0.16, edge) + 0.14*p.draw(3) + 0.25*(p.x*p.draw(4)+p.y*p.draw(5)) + 0.2*rough + 0.09*chisel.height*min(4*chisel.edge, 1)
	shade := 1 + 0.4*p.draw(1) + 0.4*rough + 0.25*noise(u, v, 8, 43)
	return shaded(mix(0.3, shade, face), 0.14*p.draw(2), mix(0.1, top, face))
}

func cobbles(u, v float32) texel {
	rough := fractal(u, v, 32, 0.6, 50)
	stone := plates(u+0.02*noise(u, v, 16, 51), v+0.02*noise(u, v, 16, 52), 8, 0.7, 53)
	inside := stone.soft - 0.045 + 0.03*rough
	face, dome := smoothstep(0, 0.07, inside), float32(math.Sqrt(float64(min(max(inside*1.6, 0), 1))))
	shade := (0.7 + 0.45*dome) * (1 + 0.6*stone.draw(1) + 0.35*rough)
	return shaded(mix(0.27+0.3*rough, shade, face), mix(0.15, 0.22*stone.draw(2), face), 0.1+0.07*rough+dome*face*(0.7+0.25*stone.draw(3)))
}

func planks(u, v float32) texel {
	p := coursed(u, v, 1, 8, func(row int) float32 { return float32(row*7%16) / 16 })
	salt := uint32(60 + 4*p.row)
	// The grain is the rings of a trunk, which a board cuts at a shallow slant.
	rings := 9 * (p.y*(0.7+p.draw(2)) + 0.55*stretched(u, v, 2, 16, salt) + 0.1*stretched(u, v, 8, 32, salt+1))
	rings -= float32(math.Floor(float64(rings)))
	late, fibre := smoothstep(0.45, 0.9, rings)*smoothstep(1, 0.88, rings), stretched(u, v, 16, 256, salt+2)+0.6*stretched(u, v, 4, 64, salt+3)
	face, shade := smoothstep(0.008, 0.04, p.edge), (1+0.45*p.draw(1))*(1.1-0.33*late+0.3*fibre)
	nail := smoothstep(0.04, 0.022, float32(math.Hypot(float64((0.5-max(p.x, -p.x))*8-0.16), float64(max(p.y, -p.y)-0.24))))
	top := 0.7 + 0.15*p.draw(3) - 0.4*p.y*p.y + 0.05*late + 0.07*fibre - 0.15*nail
	return shaded(mix(0.14, shade*(1-0.75*nail), face), 0.12*p.draw(4)+0.1*late-0.3*nail, mix(0.05, top, face))
}

func tiles(u, v float32) texel {
	p, cloud := coursed(u, v, 8, 8, func(int) float32 { return 0 }), fractal(u, v, 16, 0.5, 100)
	face := smoothstep(0.014, 0.034, p.edge)
	top := 0.55 + 0.3*smoothstep(0.02, 0.09, p.edge) + 0.6*(p.x*p.draw(3)+p.y*p.draw(4)) + 0.05*cloud
	return shaded(mix(0.35, 1+0.22*p.draw(1)+0.14*cloud, face), 0.07*p.draw(2)*face, mix(0.15, top, face))
}

func plaster(u, v float32) texel {
	grit, stain := fractal(u, v, 64, 0.8, 110), fractal(u, v, 4, 0.55, 111)
	// Each pass of the trowel leaves a low ridge.
	trowel := smoothstep(0.02, 0.07, fractal(u+0.04*noise(u, v, 8, 112), v, 8, 0.5, 113))
	return shaded(1+0.2*stain+0.09*grit+0.04*trowel, 0.05*stain, 0.45+0.3*stain+0.06*trowel+0.06*grit)
}

func sand(u, v float32) texel {
	ripple := func(count, slant float32, salt uint32) float32 {
		phase := 2 * math.Pi * float64(count*v+slant*u+1.5*noise(u, v, 4, salt)+0.45*noise(u, v, 8, salt+1))
		return float32(math.Sin(phase + 0.45*math.Cos(phase))) // steeper in the lee
	}
	// Where one set of ripples gives way to the other, they fork.
	wave, grain := mix(ripple(13, 2, 120), ripple(15, 1, 122), smoothstep(-0.15, 0.15, noise(u, v, 4, 124))), noise(u, v, 256, 125)+noise(u, v, 512, 126)
	return shaded(1+0.07*wave+0.2*grain+0.14*noise(u, v, 4, 127), -0.02*wave, 0.5+0.24*wave+0.03*grain)
}

func brushedMetal(u, v float32) texel {
	lines := 0.5*stretched(u, v, 4, 512, 130) + 0.35*stretched(u, v, 8, 256, 131) + 0.3*stretched(u, v, 2, 64, 132)
	return shaded(1+0.4*lines+0.14*stretched(u, v, 2, 8, 133), 0, 0.5+0.7*lines)
}

// rock is plates that have split off at two sizes, with cracks between some, under a fine roughness.
func rock(u, v float32) texel {
	rough := fractal(u, v, 8, 0.56, 0)
	u, v = u+0.05*noise(u, v, 8, 1)+0.01*rough, v+0.05*noise(u, v, 8, 2)-0.01*rough
	large, small := flake(u, v, 4, 10), flake(u, v, 16, 20)
	crack := max(1-large.edge*22, 0) * min(max(0.4+2.5*noise(u, v, 4, 3), 0), 1)
	height := 0.5 + 0.6*large.height*min(large.edge*9, 1) + 0.16*small.height*min(small.edge*5, 1) + 0.2*rough - 0.15*crack
	return shaded((1+0.35*rough+0.22*large.height+0.15*small.height+0.16*noise(u, v, 128, 4))*(1-0.5*crack), 0.14*noise(u, v, 4, 5), height)
}
