package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"karst/shaders/feature"
)

// globeParams is GlobeParams in shaders/globe_params.glsl.
type globeParams struct {
	east                    vec3
	radius                  float32
	north                   vec3
	height                  float32
	up                      vec3
	air                     float32
	sunGlow                 vec3
	thickness               float32
	moonGlow                vec3
	dust                    float32
	moonFill                vec3
	lift                    float32
	nightGlow               vec3
	aerial                  float32
	penumbra, greyed, space float32
	painted                 uint32
	drift, rainAxes         mat3
	cloudBase, cloudDepth   float32
	cloudTiles              float32
	weatherAt               int32
}

// mat3 has each column padded, as GLSL lays it out.
type mat3 [3][4]float32

func toMat3(m mgl64.Mat3) (out mat3) {
	for i := range out {
		column := toVec3(m.Col(i))
		copy(out[i][:], column[:])
	}
	return out
}

// setGlobe fills in where the eye is on a round world, and returns the feature if it is one.
func (r *Renderer) setGlobe() feature.Set {
	g, eye := r.scene.World.Globe(), r.progress.shot.lens.Eye
	compass := g.Compass(eye)
	r.params.globe = globeParams{
		east: toVec3(compass.Col(0)), north: toVec3(compass.Col(1)), up: toVec3(compass.Col(2)), radius: float32(g.Radius), height: float32(g.Height(eye)),
	}
	return feature.Round.When(g.Round())
}
