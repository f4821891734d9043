package look

import "karst/scene/property"

// Wind is what [Weather.Wind] does on the ground.
type Wind struct {
	Sway, Waves float64 // 0 is off
	Reach       float64 // voxels from the eye
}

var defaultWind = Wind{Reach: 800}

var windSettings = property.Schema[Look]{
	property.Bind(func(l *Look) *float64 { return &l.Wind.Sway }, property.Property{
		Key: "wind.sway", Title: "Sway", Unit: "×", Max: 4, Usual: 2,
		Help: "How far the wind moves grass, reeds, leaves and cloth. No stored voxel changes. Try 1, or 0 to turn it off."}),
	property.Bind(func(l *Look) *float64 { return &l.Wind.Reach }, property.Property{
		Key: "wind.reach", Title: "Sway within", Unit: "voxels", Min: 64, Max: 4000, Usual: 1000, Whole: true,
		Help: "Further from the eye than this, or where the detail is less than full, things stand still. Less is quicker and takes less memory."}),
	property.Bind(func(l *Look) *float64 { return &l.Wind.Waves }, property.Property{
		Key: "wind.waves", Title: "Waves", Unit: "×", Max: 4, Usual: 2,
		Help: "How steep the waves are that the wind raises on water under the sky. They break from about 7 m/s. Try 1, or 0 to turn them off."}),
}

// Blows reports whether the wind moves any plant or raises any wave.
func (l Look) Blows() bool { return l.Weather.Wind > 0 && l.Wind.Sway+l.Wind.Waves > 0 }
