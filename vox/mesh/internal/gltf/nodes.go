package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	objects "karst/scene"
	"karst/vox/mesh/internal/level"
	"karst/world"
)

// These are only written.
type (
	richNode struct {
		node
		Extras level.Extras `json:"extras,omitempty"`
	}
	camera struct {
		Name         string `json:"name"`
		Type         string `json:"type"`
		Perspective  *lens  `json:"perspective,omitempty"`
		Orthographic *lens  `json:"orthographic,omitempty"`
	}
	lens struct {
		FOV        float64 `json:"yfov,omitempty"`
		HalfWidth  float64 `json:"xmag,omitempty"`
		HalfHeight float64 `json:"ymag,omitempty"`
		Near       float64 `json:"znear"`
		Far        float64 `json:"zfar"`
	}
)

// A transform is a pose in metres, with Y up.
type transform struct {
	translation, scale [3]float64
	rotation           [4]float64
}

func (w *Writer) transformOf(p objects.Pose) transform {
	q := mgl64.AnglesToQuat(mgl64.DegToRad(p.Turn[2]), mgl64.DegToRad(p.Turn[1]), mgl64.DegToRad(p.Turn[0]), mgl64.ZYX)
	axis := level.YUp(q.V)
	t := transform{translation: level.YUp(mgl64.Vec3(p.At).Mul(w.level.Metres)), rotation: [4]float64{axis[0], axis[1], axis[2], q.W}}
	for i, own := range [3]int{0, 2, 1} {
		if t.scale[i] = p.Scale; p.Mirror[own] {
			t.scale[i] = -p.Scale
		}
	}
	return t
}

// unless returns nil for a default, which the file leaves out.
func unless[T comparable](v, usual T) *T {
	if v == usual {
		return nil
	}
	return &v
}

// nodes gives the root, the level's own, and then one for each further part of a mesh that has too many primitives.
func (w *Writer) nodes(yield func(richNode) bool) {
	all := w.level.Nodes
	children := make([][]int, 1+len(all))
	var further []node
	for i, n := range all {
		children[1+n.Parent] = append(children[1+n.Parent], 1+i)
		if n.Mesh == level.None {
			continue
		}
		for m := w.firstMesh[n.Mesh] + 1; m < w.firstMesh[n.Mesh+1]; m++ {
			children[1+i] = append(children[1+i], len(children)+len(further))
			further = append(further, node{Name: nthName(n.Name, m-w.firstMesh[n.Mesh]), Mesh: new(m)})
		}
	}
	root := node{Name: "level", Children: children[0]}
	if w.level.Origin != (world.Pos{}) {
		root.Translation = new(w.level.InMetres(w.level.Origin, [3]float32{}))
	}
	more, lights, cameras := yield(richNode{root, w.level.Extras}), 0, 0
	for i, n := range all {
		t := w.transformOf(n.Pose)
		out := node{
			Name: n.Name, Children: children[1+i],
			Translation: unless(t.translation, [3]float64{}), Rotation: unless(t.rotation, [4]float64{3: 1}), Scale: unless(t.scale, [3]float64{1, 1, 1}),
		}
		if n.Mesh != level.None {
			out.Mesh = &w.firstMesh[n.Mesh]
		}
		if n.Light != nil {
			out.Extensions.Light, lights = &lightRef{lights}, lights+1
		}
		if n.Camera != nil {
			out.Camera, cameras = new(cameras), cameras+1
		}
		more = more && yield(richNode{out, n.Extras})
	}
	for _, n := range further {
		more = more && yield(richNode{node: n})
	}
}

func (w *Writer) lights() (all []light) {
	for _, n := range w.level.Nodes {
		if n.Light == nil {
			continue
		}
		l := light{Name: n.Light.Name, Type: "point", Color: n.Light.Colour, Intensity: n.Light.Intensity, Range: n.Light.Range}
		if n.Light.Sun {
			l.Type = "directional"
		} else if n.Light.Outer > 0 {
			const sharpest = 0.999 // the inner cone must be the smaller
			outer := min(n.Light.Outer, math.Pi/2*sharpest)
			l.Type, l.Spot = "spot", &spot{min(n.Light.Inner, outer*sharpest), outer}
		}
		all = append(all, l)
	}
	return all
}

func (w *Writer) cameras(yield func(camera) bool) {
	const aspect = 16.0 / 9 // an orthographic camera must state one
	for _, n := range w.level.Nodes {
		if n.Camera == nil {
			continue
		}
		l := &lens{Near: w.level.Metres / 2, Far: n.Camera.Far}
		c := camera{Name: n.Name, Type: "orthographic", Orthographic: l}
		if l.HalfWidth, l.HalfHeight = aspect*n.Camera.Height/2, n.Camera.Height/2; l.HalfHeight == 0 {
			l.FOV, c = n.Camera.FOV, camera{Name: n.Name, Type: "perspective", Perspective: l}
		}
		if !yield(c) {
			return
		}
	}
}
