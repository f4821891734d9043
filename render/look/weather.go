package look

import "karst/scene/property"

// Clouds is one layer of them, behind all voxels. Lengths are metres.
type Clouds struct {
	Cover                   float64 // the share of the ground under them
	Height, Thickness, Size float64
}

// Weather is the wind, and what falls from the sky.
type Weather struct {
	Rain        float64 // millimetres of water an hour
	Temperature float64 // degrees Celsius at height 0
	Lapse       float64 // degrees lost with each kilometre up
	Wind        float64 // metres a second
	WindFrom    float64 // degrees clockwise from +Y
}

var (
	defaultClouds  = Clouds{Height: 1200, Thickness: 600, Size: 1200}
	defaultWeather = Weather{Temperature: 12, Lapse: 6.5, Wind: 3, WindFrom: 250}
)

var cloudSettings = property.Schema[Look]{
	property.Bind(func(l *Look) *float64 { return &l.Clouds.Cover }, property.Property{
		Key: "clouds.cover", Title: "Cover", Max: 1,
		Help: "The share of the ground that lies under cloud. 0 is a clear sky, 1 overcast."}),
	property.Bind(func(l *Look) *float64 { return &l.Clouds.Height }, property.Property{
		Key: "clouds.height", Title: "Base", Unit: "m", Min: 20, Max: 10000, Usual: 4000,
		Help: "The height of the clouds' underside."}),
	property.Bind(func(l *Look) *float64 { return &l.Clouds.Thickness }, property.Property{
		Key: "clouds.thickness", Title: "Thickness", Unit: "m", Min: 10, Max: 4000, Usual: 1500,
		Help: "How tall the tallest clouds grow."}),
	property.Bind(func(l *Look) *float64 { return &l.Clouds.Size }, property.Property{
		Key: "clouds.size", Title: "Size", Unit: "m", Min: 20, Max: 10000, Usual: 4000,
		Help: "The width of a large cloud, and of its shadow."}),
}

var weatherSettings = property.Schema[Look]{
	property.Bind(func(l *Look) *float64 { return &l.Weather.Rain }, property.Property{
		Key: "weather.rain", Title: "Rain or snow", Unit: "mm/h", Max: 100, Usual: 20,
		Help: "1 is a drizzle and 15 a downpour. With the sun behind you and below 42 degrees, rain makes a rainbow. 0 turns it off."}),
	property.Bind(func(l *Look) *float64 { return &l.Weather.Temperature }, property.Property{
		Key: "weather.temperature", Title: "Temperature", Unit: "°C", Min: -40, Max: 50,
		Help: "At height 0. Where the air is below freezing, snow falls instead of rain."}),
	property.Bind(func(l *Look) *float64 { return &l.Weather.Lapse }, property.Property{
		Key: "weather.lapse", Title: "Cooling", Unit: "°C/km", Max: 1000, Usual: 200,
		Help: "How fast the air cools with height. The real rate is 6.5; a small mountain needs more to get a snow line."}),
	property.Bind(func(l *Look) *float64 { return &l.Weather.Wind }, property.Property{
		Key: "weather.wind", Title: "Wind", Unit: "m/s", Max: 60, Usual: 20,
		Help: "Carries the clouds along as the hour advances, and slants the rain. With Sway and Waves it moves plants, cloth and water."}),
	property.Bind(func(l *Look) *float64 { return &l.Weather.WindFrom }, property.Property{
		Key: "weather.wind_from", Title: "From", Unit: "degrees", Max: 360, Wraps: true,
		Help: "Where the wind comes from: 0 is from +Y, 90 from +X."}),
}
