package gltf

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/vox/mesh/internal/model"
)

// A drawing is a node that has a mesh.
type drawing struct {
	*node
	index     int
	place     mgl64.Mat4
	instances instances
}

func (n *node) transform() mgl64.Mat4 {
	if n.Matrix != nil {
		return *n.Matrix
	}
	m := mgl64.Ident4()
	if t := n.Translation; t != nil {
		m = mgl64.Translate3D(t[0], t[1], t[2])
	}
	if q := n.Rotation; q != nil {
		m = m.Mul4(mgl64.Quat{W: q[3], V: mgl64.Vec3(q[:3])}.Normalize().Mat4())
	}
	if s := n.Scale; s != nil {
		m = m.Mul4(mgl64.Scale3D(s[0], s[1], s[2]))
	}
	return m
}

// roots returns the nodes of the default scene or, in a file with no scene, all that have no parent.
func (r *reader) roots() ([]int, error) {
	if len(r.Scenes) > 0 {
		chosen := 0
		if r.Scene != nil {
			chosen = *r.Scene
		}
		s, err := element(r.Scenes, chosen, "scene")
		if err != nil {
			return nil, err
		}
		return s.Nodes, nil
	}
	if len(r.Nodes) == 0 {
		for i := range r.Meshes {
			r.Nodes = append(r.Nodes, node{Mesh: &i})
		}
	}
	child := map[int]bool{}
	for _, n := range r.Nodes {
		for _, i := range n.Children {
			child[i] = true
		}
	}
	var roots []int
	for i := range r.Nodes {
		if !child[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

// walk lists what the scene draws, and counts its triangles before any is read.
func (r *reader) walk() (drawn []drawing, triangles int64, err error) {
	roots, err := r.roots()
	if err != nil {
		return nil, 0, err
	}
	for i, n := range r.Nodes {
		for _, child := range n.Children {
			r.parents[child] = i
		}
	}
	type family struct {
		nodes []int
		place mgl64.Mat4
	}
	for queue := []family{{roots, mgl64.Ident4()}}; len(queue) > 0; queue = queue[1:] {
		for _, i := range queue[0].nodes {
			n, err := element(r.Nodes, i, "node")
			if err != nil {
				return nil, 0, err
			} else if _, met := r.places[i]; met {
				return nil, 0, model.Damaged("node %d is in the scene twice, or within itself", i)
			}
			d := drawing{node: n, index: i, place: queue[0].place.Mul4(n.transform())}
			r.places[i] = d.place
			if v := n.Extensions.Visibility; v != nil && !or(v.Visible, true) {
				r.Note("Hidden nodes are left out.")
				continue
			}
			if n.Camera != nil {
				r.Note("Cameras are left out.")
			}
			if queue = append(queue, family{n.Children, d.place}); n.Mesh == nil {
				continue
			}
			count, err := r.countTriangles(*n.Mesh)
			if err == nil {
				d.instances, err = r.instancesOf(n)
			}
			over := int64(r.Limits.Triangles) + 1
			drawn, triangles = append(drawn, d), triangles+min(count, over)*d.instances.count
			if err != nil || triangles >= over {
				return drawn, triangles, err
			}
		}
	}
	return drawn, triangles, nil
}

// placeOf returns where any node is. A joint need not be in the scene.
func (r *reader) placeOf(i int) (mgl64.Mat4, error) {
	if _, err := element(r.Nodes, i, "joint"); err != nil {
		return mgl64.Mat4{}, err
	}
	var unplaced []int
	place := mgl64.Ident4()
	for more := true; more; i, more = r.parents[i] {
		if known, is := r.places[i]; is {
			place = known
			break
		}
		if unplaced = append(unplaced, i); len(unplaced) > len(r.Nodes) {
			return place, model.Damaged("node %d is within itself", i)
		}
	}
	for _, i := range slices.Backward(unplaced) {
		place = place.Mul4(r.Nodes[i].transform())
		r.places[i] = place
	}
	return place, nil
}

// partOf returns the part that a node's triangles belong to: its own if it or its mesh has a name, and else that of its parent.
func (r *reader) partOf(i, depth int) uint16 {
	const deepest = 1024 // beyond any real hierarchy, and so the end of one that loops
	if part, known := r.parts[i]; known {
		return part
	}
	n := &r.Nodes[i]
	part := model.Part{Name: n.Name}
	if parent, has := r.parents[i]; has && depth < deepest {
		part.Parent = r.partOf(parent, depth+1)
	}
	if m, err := element(r.Meshes, or(n.Mesh, -1), "mesh"); err == nil {
		part.Name = cmp.Or(part.Name, m.Name)
	}
	if n.Skin == nil { // whose own place means nothing
		part.Pivot = new([3]float64(r.places[i].Col(3).Vec3()))
	}
	r.parts[i] = r.AddPart(part)
	return r.parts[i]
}

// instances are the copies that a node draws of its mesh. Without the extension there is one, and no values.
type instances struct {
	count                        int64
	translation, rotation, scale *values
}

func (r *reader) instancesOf(n *node) (all instances, err error) {
	if n.Extensions.Instances == nil {
		return instances{count: 1}, nil
	}
	attribute := func(name string, width int) (found *values) {
		i, has := n.Extensions.Instances.Attributes[name]
		if !has || err != nil {
			return nil
		}
		found, err = r.values(i, width, width)
		switch {
		case err != nil:
		case all.count != 0 && all.count != found.count:
			err = model.Damaged("it has %d of %s for %d instances", found.count, name, all.count)
		default:
			all.count = found.count
		}
		return found
	}
	all.translation, all.rotation, all.scale = attribute("TRANSLATION", 3), attribute("ROTATION", 4), attribute("SCALE", 3)
	all.count = max(all.count, 1)
	return all, err
}

// at returns where a copy is within its node.
func (all instances) at(i int64) mgl64.Mat4 {
	var n node
	if all.translation != nil {
		n.Translation = new([3]float64(mgl64.Vec4(all.translation.at(i)).Vec3()))
	}
	if all.rotation != nil {
		n.Rotation = new(all.rotation.at(i))
	}
	if all.scale != nil {
		n.Scale = new([3]float64(mgl64.Vec4(all.scale.at(i)).Vec3()))
	}
	return n.transform()
}
