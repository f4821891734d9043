package mesh

import (
	"encoding/json"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/classes"
	"karst/scene/property"
	"karst/vox/mesh/internal/level"
)

// The keys of Karst's own. Their prefix keeps them apart from a game's.
const (
	idKey       = "karst_id"
	kindKey     = "karst_kind"
	prefabKey   = "karst_prefab"
	pointsKey   = "karst_points"
	exposureKey = "karst_exposure"
)

func put[T any](extras level.Extras, key string, v T) {
	extras[key], _ = json.Marshal(v) // a document has no number that JSON lacks
}

// extrasOf returns an object's properties. The lengths of its kind's are in metres along its node's axes, and a game's are as they were typed.
func (t *tree) extrasOf(p scene.Placed, shift scene.Pose) level.Extras {
	extras := level.Extras{}
	put(extras, idKey, p.ID.String())
	if t.part.Suffix != "" {
		return extras
	}
	put(extras, kindKey, p.Kind.Name)
	if p.Kind.PlacesModel() {
		put(extras, prefabKey, p.Prefab.Name)
	} else if p.Kind.Stamp == nil {
		for _, declared := range p.Kind.Properties {
			t.putProperty(extras, declared, scene.FileName(p.Get(declared.Key)))
		}
	}
	if p.Kind == scene.Path {
		var points [][3]float64
		for _, corner := range scene.WayOf(p) {
			points = append(points, t.inMetres(scene.PoseAt(corner).Under(p.InWorld.Times(shift)).At))
		}
		put(extras, pointsKey, points)
	}
	if name := p.ClassName(); name != "" {
		put(extras, scene.ClassKey, name)
	}
	for _, f := range t.Document.EntityOf(p).Fields() {
		put(extras, f.Key, f)
	}
	return extras
}

// rounded takes off the error of a multiplication, so that 3 voxels are 0.3 m.
func rounded(metres float64) float64 { return math.Round(metres*1e9)/1e9 + 0 }

func (t *tree) inMetres(v mgl64.Vec3) [3]float64 {
	v = level.YUp(v.Mul(t.metres()))
	return [3]float64{rounded(v[0]), rounded(v[1]), rounded(v[2])}
}

func (t *tree) putProperty(extras level.Extras, p property.Property, v property.Value) {
	switch {
	case p.Type == property.ChoiceType:
		put(extras, p.Key, p.Choices[v.Int()])
	case p.Unit != "voxels":
		put(extras, p.Key, scene.Field{Field: &classes.Field{Property: p}, Value: v})
	case p.Type == property.VectorType:
		metres := t.inMetres(v.Vector())
		if p.Min >= 0 { // it is a size
			metres[2] = math.Abs(metres[2])
		}
		put(extras, p.Key, metres)
	default:
		put(extras, p.Key, rounded(v.Number()*t.metres()))
	}
}
