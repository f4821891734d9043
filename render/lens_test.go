package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/world"
)

// The room of these tests is air from the origin to this corner.
var roomCorner = world.Pos{40, 50, 30}

func emptyRoom() *world.World {
	w := fill(withMaterials(world.Plain("", 200, 200, 200)), world.Pos{-2, -2, -2}, roomCorner.Add(world.Pos{2, 2, 2}), 1)
	return w.Apply(0, world.Edit{Shape: world.Box{Max: roomCorner}, Op: world.Erase})
}

func toRoomsWall(from, along mgl64.Vec3) float64 {
	distance, along := math.Inf(1), along.Normalize()
	for axis, far := range roomCorner {
		distance = min(distance, max((float64(far)-from[axis])/along[axis], -from[axis]/along[axis]))
	}
	return distance
}

func TestEveryProjectionSeesWhatItsFormulaSays(t *testing.T) {
	const width, height, half = 48, 24, 0.5 // half is the tangent of half the field of view
	eye := mgl64.Vec3{13.3, 17.1, 9.7}
	// Each camera looks along +Y, or up from it by a slope of 1 in 2. x and y are from -1 to 1, to the right and up.
	for name, c := range map[string]struct {
		world.Camera
		rise float64
		ray  func(x, y float64) mgl64.Vec3
	}{
		"rolled": {world.Camera{Roll: 30}, 0, func(x, y float64) mgl64.Vec3 {
			sin, cos := math.Sincos(math.Pi / 6)
			return mgl64.Vec3{half * (2*x*cos + y*sin), 1, half * (y*cos - 2*x*sin)}
		}},
		"shifted": {world.Camera{Shift: [2]float64{0.5, -0.25}}, 0, func(x, y float64) mgl64.Vec3 { return mgl64.Vec3{half * (2*x + 1), 1, half * (y - 0.5)} }},
		"upright": {world.Camera{Upright: true}, 0.5, func(x, y float64) mgl64.Vec3 { return mgl64.Vec3{half * 2 * x, 1, half*y + 0.5} }},
		"panorama": {world.Camera{Panorama: true, Roll: 30, Orthographic: true}, 0.5, func(x, y float64) mgl64.Vec3 {
			level := math.Cos(y * math.Pi / 2)
			return mgl64.Vec3{level * math.Sin(x*math.Pi), level * math.Cos(x*math.Pi), math.Sin(y * math.Pi / 2)}
		}},
	} {
		r, s := newRig(t, render.Options{}), scene(emptyRoom(), eye, eye, height)
		s.Camera, s.View = c.Camera, render.Depth
		s.Camera.Eye, s.Camera.Target, s.Camera.FOV = eye, eye.Add(mgl64.Vec3{0, 1, c.rise}), mgl64.RadToDeg(2*math.Atan(half))
		for _, part := range []image.Rectangle{image.Rect(0, 0, width, height), image.Rect(-5, 3, 14, 20)} {
			if s.Width, s.Height = part.Dx(), part.Dy(); part.Min.Y > 0 {
				s.Tile = render.Tile{Whole: image.Pt(width, height), Corner: part.Min}
			}
			lens := s.Lens()
			for i, got := range r.still(s, 1) {
				x, y := float64(i%s.Width)+0.5, float64(i/s.Width)+0.5
				ray := c.ray(2*(x+float64(part.Min.X))/width-1, 1-2*(y+float64(part.Min.Y))/height)
				if want := toRoomsWall(eye, ray); math.Abs(float64(got[0])-want) > 0.02 {
					t.Fatalf("%s, in %v: the depth at %g, %g is %g, not %g", name, part, x, y, got[0], want)
				}
				u, v := x/float64(s.Width), y/float64(s.Height)
				if pu, pv, _ := lens.Project(eye.Add(ray)); lens.Direction(u, v).Sub(ray.Normalize()).Len() > 1e-9 || part.Min.Y == 0 && math.Hypot(pu-u, pv-v) > 1e-9 {
					t.Fatalf("%s, in %v: picking and overlays disagree with the picture at %g, %g", name, part, x, y)
				}
			}
		}
	}
}

// The draft view's history is the picture alone. If it were not followed to where it now is, edges would be doubled.
func TestAMovingPictureFollowsARollAndAShift(t *testing.T) {
	r, s := newRig(t, render.Options{}), scene(emptyRoom(), [3]float64{13.3, 17.1, 9.7}, [3]float64{30, 50, 20}, 48)
	s.View, s.Look.Quality.Auto = render.Depth, false
	for name, move := range map[string]func(){
		"roll":     func() { s.Camera.Roll += 10 },
		"shift":    func() { s.Camera.Shift[0] += 0.1 },
		"panorama": func() { s.Camera.Target[0] += 10 },
	} {
		s.Camera.Panorama = name == "panorama"
		r.converge(s)
		move()
		r.frame(s)
		got := must(r.Radiance())
		r.converge(s)
		off := 0.0
		for i, want := range must(r.Radiance()) {
			off += math.Abs(float64(got[i][0]/want[0])-1) / float64(len(got))
		}
		if off > 0.005 {
			t.Errorf("after a %s the picture is out by %.1f%%", name, 100*off)
		}
	}
}
