package level

import (
	"encoding/json"

	"karst/scene"
)

// None is the parent of a node under the root, and the mesh of one that has none.
const None = -1

// A Node is a tile, an object, or a part of one. Like a camera, a light shines along its node's +Y.
type Node struct {
	Name   string
	Parent int
	Pose   scene.Pose // within its parent
	Mesh   int
	Light  *Light
	Camera *Camera
	Extras Extras

	Keys   []scene.Key
	Glides bool // its turn and its scale change smoothly between keys, as its place always does
}

// Extras are properties for a game, each as JSON.
type Extras map[string]json.RawMessage

// A Light is a point light, a spot if it has a cone, or the sun.
type Light struct {
	Name         string
	Colour       [3]float32 // linear
	Intensity    float64
	Range        float64 // metres; zero is endless
	Inner, Outer float64 // radians from the axis
	Sun          bool    // its rays are parallel, and its intensity is in lux
}

// A Camera is in perspective unless it has a height.
type Camera struct {
	FOV    float64 // radians from top to bottom
	Height float64 // metres
	Far    float64 // metres
}
