package gltf

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/mesh/internal/model"
)

// A deformation is what morphs and a skin do to a primitive in its default pose.
type deformation struct {
	morphs     []morph
	joints     []mgl64.Mat4 // nil with no skin
	influences []influence
	blend      mgl64.Mat4
}

type morph struct {
	shifts *values
	weight float64
}

// An influence is four joints of each vertex, and their weights.
type influence struct{ joints, weights *values }

// deformsPerEffort is how many times a vertex may be moved, for each step that a model's effort allows.
const deformsPerEffort = 4

// deform gives some vertices their deformation, if the limit allows it for so many corners.
func (r *reader) deform(v *vertices, p *primitive, d drawing, corners int64) error {
	weights := d.Weights
	if weights == nil {
		weights = r.Meshes[*d.Mesh].Weights
	}
	weights = weights[:min(len(weights), len(p.Targets))]
	for i, weight := range weights {
		if target := p.Targets[i].Position; weight != 0 && target != nil {
			shifts, err := r.attribute(v, "a morph target", *target, 3, 3)
			if err != nil {
				return err
			}
			v.morphs = append(v.morphs, morph{shifts, weight})
		}
	}
	for set := 0; d.Skin != nil; set++ {
		joints, hasJoints := p.Attributes[fmt.Sprint("JOINTS_", set)]
		weights, hasWeights := p.Attributes[fmt.Sprint("WEIGHTS_", set)]
		if !hasJoints || !hasWeights {
			break
		}
		var in influence
		var err error
		if in.joints, err = r.attribute(v, "joints", joints, 4, 4); err != nil {
			return err
		}
		if in.weights, err = r.attribute(v, "weights", weights, 4, 4); err != nil {
			return err
		}
		if v.joints, err = r.jointsOf(*d.Skin); err != nil {
			return err
		}
		v.influences = append(v.influences, in)
	}
	r.deforming += int64(len(weights)) + corners*int64(len(v.morphs)+len(v.influences))
	if most := deformsPerEffort * r.Limits.Effort; r.deforming > most {
		return format.OverLimit("its morphs and skins move corners more than %s times, which is the limit; apply them to the mesh first", words.Grouped(most))
	}
	return nil
}

// jointsOf returns where each joint of a skin takes the vertices that are bound to it.
func (r *reader) jointsOf(index int) ([]mgl64.Mat4, error) {
	if joints, known := r.skins[index]; known {
		return joints, nil
	}
	s, err := element(r.Skins, index, "skin")
	if err != nil {
		return nil, err
	}
	var binds *values
	if s.InverseBindMatrices != nil {
		if binds, err = r.values(*s.InverseBindMatrices, 16, 16); err != nil {
			return nil, err
		} else if binds.count < int64(len(s.Joints)) {
			return nil, model.Damaged("skin %d has %d inverse bind matrices for %d joints", index, binds.count, len(s.Joints))
		}
	}
	joints := make([]mgl64.Mat4, len(s.Joints))
	for i, joint := range s.Joints {
		if joints[i], err = r.placeOf(joint); err != nil {
			return nil, err
		}
		if binds != nil {
			var bind mgl64.Mat4
			binds.fill(bind[:], int64(i))
			joints[i] = joints[i].Mul4(bind)
		}
	}
	r.skins[index] = joints
	return joints, nil
}

func (d *deformation) morphed(at mgl64.Vec4, i int64) mgl64.Vec4 {
	for _, m := range d.morphs {
		at = at.Add(mgl64.Vec4(m.shifts.at(i)).Vec3().Mul(m.weight).Vec4(0))
	}
	return at
}

// posed returns the mean of a vertex's joints, which holds until the next call. One with no weights goes with the first joint.
func (d *deformation) posed(i int64) (*mgl64.Mat4, error) {
	var sum mgl64.Mat4
	total := 0.0
	for _, in := range d.influences {
		joints := in.joints.at(i)
		for n, weight := range in.weights.at(i) {
			if !(weight > 0) {
				continue
			}
			if !(joints[n] >= 0 && joints[n] < float64(len(d.joints))) {
				return nil, model.Damaged("a vertex follows joint %.0f, and its skin has %d", joints[n], len(d.joints))
			}
			sum, total = sum.Add(d.joints[int(joints[n])].Mul(weight)), total+weight
		}
	}
	if total == 0 {
		return element(d.joints, 0, "joint")
	}
	d.blend = sum.Mul(1 / total)
	return &d.blend, nil
}
