package shells

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/vox/mesh/internal/model"
)

// A measure is the sums over some triangles from which their shape is judged.
type measure struct {
	area        float64
	net, moment mgl64.Vec3 // of the areas with their directions, and of the centres by area
	cones       float64    // three times the volume between them and the origin
	gaps        float64    // the area through which what is behind them can be seen
	clear       float64    // the area of glass
	unclosed    bool       // an edge has an odd number of them
}

func measureOf(t *model.Triangle) measure {
	net, centre := areaOf(t), centreOf(t)
	return measure{area: net.Len(), net: net, moment: centre.Mul(net.Len()), cones: centre.Dot(net)}
}

func (m *measure) add(o measure) {
	*m = measure{m.area + o.area, m.net.Add(o.net), m.moment.Add(o.moment), m.cones + o.cones, m.gaps + o.gaps, m.clear + o.clear, m.unclosed || o.unclosed}
}

func (m *measure) turn() { m.net, m.cones = m.net.Mul(-1), -m.cones }

func (m *measure) centre() mgl64.Vec3 {
	return m.moment.Mul(1 / max(m.area, math.SmallestNonzeroFloat32))
}

// volumeAbout is negative for faces that look towards a point.
func (m *measure) volumeAbout(point mgl64.Vec3) float64 { return (m.cones - point.Dot(m.net)) / 3 }

func (m *measure) volume() float64 { return m.volumeAbout(m.centre()) }

// A patch is triangles that hang together by edges which have only two of them, so that they can agree on a way to face.
type patch struct {
	measure
	against  float64 // the area that faced the other way from its first triangle
	cut      float64 // the area that is cut out
	bordered bool    // it has an edge that does not join two of its triangles
	over     bool    // it is to face the other way from its first triangle
}

// fewFlipped is the share of a patch's area that can face the wrong way by mistake. It is less than two sides of a cube.
const fewFlipped = 0.32

// findPatches returns each triangle's patch, once it has made all of each face one way:
// that of most of it or, if it is much divided, outwards.
func findPatches(ctx context.Context, m *model.Model, corners []int32, places int) (of []int32, patches []patch) {
	const bordered, unclosed = 1, 2
	joined, marks := newSets(len(m.Triangles)), make([]uint8, len(m.Triangles))
	eachEdge(ctx, corners, places, func(sides []int32) {
		if len(sides) == 2 {
			a, b := sides[0]/3, sides[1]/3
			// One that lies on its neighbour, and faces the same way, is a copy or a decal.
			if disagree := corners[sides[0]] == corners[sides[1]]; !disagree || areaOf(&m.Triangles[a]).Normalize().Dot(areaOf(&m.Triangles[b]).Normalize()) < 0.99 {
				joined.join(a, b, disagree)
				return
			}
		}
		for _, side := range sides {
			marks[side/3] |= bordered | uint8(len(sides)%2*unclosed)
		}
	})
	of, count := joined.numbered()
	patches = make([]patch, count)
	for i := 0; i < len(of) && !stopped(ctx, i); i++ {
		p, own := &patches[of[i]], measureOf(&m.Triangles[i])
		if _, turned := joined.find(int32(i)); turned {
			own.turn()
			p.against += own.area
		}
		own.unclosed = marks[i]&unclosed != 0
		p.add(own)
		p.bordered = p.bordered || marks[i] != 0 || collapsed(corners, i)
	}
	for i := range patches {
		p := &patches[i]
		if p.over = p.against > p.area/2; min(p.against, p.area-p.against) > fewFlipped*p.area {
			p.over = p.volume() < 0
		}
		if p.over {
			p.turn()
		}
	}
	for i := range of {
		if _, turned := joined.find(int32(i)); turned != patches[of[i]].over {
			m.Flip(i)
		}
	}
	if !m.Opaque() {
		findGaps(ctx, m, of, patches)
	}
	return of, patches
}

// findGaps measures what is cut out of each patch, and the glass in one that is partly opaque.
func findGaps(ctx context.Context, m *model.Model, of []int32, patches []patch) {
	const samples = 1 << 14 // shared by area, beside one for each triangle
	patchy := 0.0
	for i := range m.Triangles {
		if t := &m.Triangles[i]; m.Patchy(t) {
			patchy += areaOf(t).Len()
		}
	}
	type plain struct {
		surface uint16
		alpha   uint8
	}
	type look struct{ shows, clear bool }
	lookAt := func(i int, weights [3]float32) look {
		paint, shows := m.PaintAt(i, weights)
		return look{shows, m.Clear(paint)}
	}
	looks := map[plain]look{}
	for i, n := 0, 0; i < len(of) && !stopped(ctx, i); i++ {
		t, p := &m.Triangles[i], &patches[of[i]]
		count := func(l look, area float64) {
			if !l.shows {
				p.cut += area
			} else if l.clear {
				p.clear += area
			}
		}
		area := areaOf(t).Len()
		if !m.Patchy(t) || area == 0 {
			key := plain{t.Surface, t.Tint[0][3]}
			if _, known := looks[key]; !known && area > 0 {
				looks[key] = lookAt(i, spread(0))
			}
			count(looks[key], area)
			continue
		}
		points := 1 + int(samples*area/patchy)
		for range points {
			n++
			count(lookAt(i, spread(n)), area/float64(points))
		}
	}
	for i := range patches {
		p := &patches[i]
		if p.gaps = p.cut; p.clear+p.cut < (1-leastGap)*p.area {
			p.gaps += p.clear
		}
	}
}

// spread returns the nth of some points that cover a triangle evenly, by the plastic number's sequence.
func spread(n int) [3]float32 {
	_, u := math.Modf(0.3 + 0.7548776662466927*float64(n))
	_, v := math.Modf(0.3 + 0.5698402909980532*float64(n))
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	return [3]float32{float32(u), float32(v), float32(1 - u - v)}
}
