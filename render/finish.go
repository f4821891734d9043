package render

import (
	"karst/render/look"
	"karst/scene/property"
	"karst/shaders/feature"
	"karst/world"
)

// finishParams is FinishParams in shaders/finish_params.glsl.
type finishParams struct {
	softness, grain, bevel          float32
	bevelsAll                       uint32
	variation, tuftHeight           float32
	lastTextureRow                  uint32
	_                               uint32
	skyAmbient                      vec3
	occlusionReach                  float32
	groundAmbient                   vec3
	rim                             float32
	shadowTint                      vec3
	_                               uint32
	blend, waterDepth, waterScatter float32
	ripples, leafLight, flowSeconds float32
	_                               [2]uint32
}

// appearance is the features of the passes that include shaders/appearance.glsl, and shading those that give spots normals of their own.
const (
	appearance = shading | feature.Varied | feature.Tufts | feature.Blended
	shading    = feature.Contour | feature.Bevel | feature.Textured | feature.Round
)

// rippleSlope is that of each wave at a strength of 1: a light breeze.
const rippleSlope = 0.012

func linear(c property.Colour, strength float64) vec3 {
	rgb := world.Material{Colour: c}.Linear()
	return vec3{rgb[0] * float32(strength), rgb[1] * float32(strength), rgb[2] * float32(strength)}
}

// setFinish fills in how the frame's surfaces are drawn, and returns the features of that.
func (r *Renderer) setFinish() feature.Set {
	s, perMetre := &r.scene.Look.Surface, 1/r.scene.World.VoxelMetres
	p := finishParams{
		softness: 1, bevel: float32(s.Bevel), bevelsAll: flag(s.BevelsAll), variation: float32(s.Variation), tuftHeight: float32(s.Tufts * perMetre),
		lastTextureRow: uint32(max(len(r.textures.rows), 1) - 1),
		skyAmbient:     linear(s.SkyColour, s.Ambient), groundAmbient: linear(s.GroundColour, s.Ambient), shadowTint: linear(s.ShadowTint, 1),
		occlusionReach: float32(s.Occlusion * perMetre), rim: float32(s.Rim), blend: float32(s.Blend),
		waterDepth: float32(s.WaterClarity * perMetre), waterScatter: float32(s.WaterScatter), ripples: float32(s.Ripples * rippleSlope),
		leafLight: float32(s.Leaves), flowSeconds: r.scene.flowSeconds(),
	}
	switch s.Shape {
	case look.ContourSharp:
		p.softness = 0.3
	case look.ContourGrain:
		p.grain = 0.22
	}
	r.params.finish = p
	if r.scene.View == XRay || r.scene.View == Steps {
		return 0
	}
	has := r.materials.traits
	return feature.Contour.When(s.Shape != look.Blocky) | feature.Bevel.When(s.Bevel > 0) | feature.Varied.When(s.Variation > 0) |
		feature.Tufts.When(s.Tufts > 0 && has&grassTrait != 0) |
		feature.Textured.When(r.textures.rows != nil) | feature.Blended.When(s.Blend > 0) | feature.Stylised.When(s.Stylised) |
		feature.Water.When(has&waterTrait != 0) | feature.Leaves.When(s.Leaves > 0 && has&leavesTrait != 0)
}
