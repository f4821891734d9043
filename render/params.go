package render

import (
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/internal/wind"
	"karst/world"
)

type vec3 [3]float32

func toVec3(v mgl64.Vec3) vec3 { return vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func toVec2(v mgl64.Vec2) [2]float32 { return [2]float32{float32(v[0]), float32(v[1])} }

// pushConstants is Push in shaders/frame.glsl.
type pushConstants struct {
	eyeCell      world.Pos
	firstRow     uint32
	eyeFrac      vec3
	seed         uint32
	right        vec3
	width        int32
	up           vec3
	height       int32
	forward      vec3
	samples      uint32
	jitter       [2]float32
	stride       int32
	sparse       int32
	firstColumn  int32
	parallel     float32
	traced       [2]int32
	memory       float32
	bounceMemory float32
	share        float32
	switches     uint32
}

// frameParams is Frame in shaders/frame.glsl.
type frameParams struct {
	pastOffset   vec3
	pastWidth    int32
	pastRight    vec3
	pastHeight   int32
	pastUp       vec3
	cacheEntries uint32
	pastForward  vec3
	lamp         float32
	editMin      world.Pos
	bounces      uint32
	editMax      world.Pos
	lightRoot    uint32
	cursorCell   world.Pos
	cursorForm   CursorForm
	cursorColour vec3
	cursorOp     int32
	cursorLow    int32
	cursorHigh   int32
	cursorHalf   int32
	cursorReach  int32
	cutMin       world.Pos
	lampCos      float32
	cutMax       world.Pos
	view         View
	gridShift    world.Pos
	gridStep     int32
	cursorAxis   world.Pos
	workLight    float32
	marksShift   world.Pos
	eyeMedium    uint32
	origin       world.Pos
	voxelMetres  float32
	shift        [2]float32
	lightDetail  float32
	lampColour   [4]uint8
	groundMin    world.Pos
	dim          uint32
	groundMax    world.Pos
	edges        uint32
	gaze         vec3
	outdoors     uint32
	pastShift    [2]float32
	shellCount   uint32
	hasSkyline   uint32
	sunAcross    vec3
	_            uint32
	shells       [world.MaxShells - 1]shellParams

	// Each of these is a multiple of 16 bytes long.
	finish finishParams
	studio studioParams
	grade  gradeParams
	sky    skyParams
	globe  globeParams
	wind   wind.Params
}

func bytesOf[T any](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}

func flag(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}

// A shot is where a picture is taken from, and at what size.
type shot struct {
	lens       Lens
	size       image.Point // of the picture
	resolution resolution
	origin     world.Pos // of the mirror's window
	guideSide  int       // which of the two buffers holds its hits
}

// traced returns the size of the grid of rays.
func (s shot) traced() image.Point { return scaled(s.size, 1/max(s.resolution.upscale, 1)) }

func area(size image.Point) int { return size.X * size.Y }

// push returns the constants of a pass over a grid that covers the picture.
func (s shot) push(grid image.Point) pushConstants {
	eye, traced := world.NewRay(s.lens.Eye, s.lens.Forward), s.traced()
	return pushConstants{
		eyeCell: eye.Cell.Sub(s.origin), eyeFrac: eye.Frac, forward: toVec3(s.lens.Forward),
		right: toVec3(s.lens.Right.Mul(s.lens.HalfWidth)), up: toVec3(s.lens.Up.Mul(s.lens.HalfHeight)),
		width: int32(grid.X), height: int32(grid.Y), traced: [2]int32{int32(traced.X), int32(traced.Y)},
		sparse: int32(s.resolution.sparse), parallel: float32(s.lens.Parallel),
	}
}

// lampIrradiance is what the headlamp at strength 1 gives a wall close by.
const lampIrradiance = 1.2

// headlampColour returns the square root of each channel.
func headlampColour(kelvin float64) (roots [4]uint8) {
	colour := vec3{1, 0.95, 0.88}
	if kelvin > 0 {
		colour = linear(world.KelvinColour(kelvin), 1)
	}
	for i, v := range colour {
		roots[i] = uint8(255*math.Sqrt(float64(v)) + 0.5)
	}
	return roots
}

// workLight is the fill's strength after exposure: it shows mid-grey rock a stop under middle grey.
const workLight = 0.4

func (p *frameParams) setScene(s *Scene, origin world.Pos) {
	light := s.Look.Light
	p.bounces, p.view, p.origin, p.voxelMetres = uint32(light.Bounces), s.View, origin, float32(s.World.VoxelMetres)
	p.lamp, p.lampCos = float32(light.Headlamp*lampIrradiance), float32(math.Cos(mgl64.DegToRad(light.HeadlampCone)/2))
	p.lampColour = headlampColour(light.HeadlampKelvin)

	p.outdoors = flag(s.View == XRay && s.World.Outdoors())

	lens := s.Lens()
	p.shift, p.gaze = toVec2(lens.Shift), toVec3(lens.Gaze)

	cursor := s.Overlay.Cursor
	p.cursorForm, p.cursorOp, p.cursorCell = cursor.Form, int32(cursor.Op), cursor.Centre.Sub(origin)
	p.cursorHalf, p.cursorReach = int32(cursor.Radius-1), int32(cursor.Radius*(cursor.Radius-1))
	p.cursorColour = s.World.Materials.At(cursor.Material).Linear()
	p.cursorLow, p.cursorHigh = cursor.heights(s.World.Globe())
	cut := s.Cut.Moved(world.Pos{}.Sub(origin)).Intersect(world.Cube(world.Pos{}, 1<<16))
	p.cutMin, p.cutMax, p.cursorAxis = cut.Min, cut.Max, cursor.Axis
	if s.Lid.On { // as shaders/see.glsl reads it
		p.cutMin, p.cutMax = world.Pos{s.Lid.Height}, world.Pos{math.MinInt32}
	}
	p.workLight, p.gridStep = workLight*float32(flag(s.Overlay.WorkLight)), int32(max(s.Overlay.Grid, 0))
	ground := s.Overlay.Ground.Moved(world.Pos{}.Sub(origin))
	p.groundMin, p.groundMax, p.dim, p.edges = ground.Min, ground.Max, flag(s.Overlay.Dim)|flag(s.Overlay.Ghosts)<<1, flag(s.Overlay.Edges)
	for axis, c := range origin {
		step := max(p.gridStep, 1)
		p.gridShift[axis] = (c%step + step) % step
	}
	if g := s.World.Globe(); g.Round() && p.gridStep > 0 {
		p.gridShift = graticule(g, s.Camera.Eye, float64(p.gridStep))
	}
}

func (p *frameParams) setPast(now, past shot) {
	p.pastOffset = toVec3(now.lens.Eye.Sub(past.lens.Eye))
	p.pastShift = toVec2(past.lens.Shift)
	spread := past.lens.Spread(1)
	p.pastRight, p.pastUp = toVec3(past.lens.Right.Mul(1/spread/past.lens.HalfWidth)), toVec3(past.lens.Up.Mul(1/spread/past.lens.HalfHeight))
	p.pastForward, p.pastWidth, p.pastHeight = toVec3(past.lens.Forward), int32(past.traced().X), int32(past.traced().Y)
}

// jitter returns a sample's offset within the pixel: none for the first of
// a picture, and then the R2 sequence, which covers the square evenly.
func jitter(sample int) [2]float32 {
	const plastic = 1.324717957244746
	_, x := math.Modf(0.5 + float64(sample)/plastic)
	_, y := math.Modf(0.5 + float64(sample)/(plastic*plastic))
	return [2]float32{float32(x - 0.5), float32(y - 0.5)}
}

// graticule returns the shift of a globe's grid of meridians and parallels, as shaders/aids.glsl takes it: how far the eye is east and north
// of a line, in 256ths of a voxel, and the radius of the parallel along which the meridians are a step apart. That changes by 9% at a time.
func graticule(g world.Globe, eye [3]float64, step float64) world.Pos {
	latitude, longitude := g.Coordinates(eye)
	latitude, longitude = mgl64.DegToRad(latitude), mgl64.DegToRad(longitude)
	ring := math.Ceil(g.Radius * math.Exp2(math.Round(8*math.Log2(math.Cos(latitude)))/8))
	return world.Pos{int32(256 * math.Mod(longitude*ring, step)), int32(256 * math.Mod(latitude*g.Radius, step)), int32(ring)}
}
