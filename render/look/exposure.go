package look

import "karst/scene/property"

// Exposure turns radiance into a picture. Changing it never restarts accumulation.
type Exposure struct {
	Metered  bool
	EV       float64 // stops
	Lock     bool
	LockedAt float64 // stops, in place of the meter's choice
	Area     MeterArea
	Follow   float64 // the share of a change in the light that the meter makes up for
	Min, Max float64 // stops that the meter may choose
	ToBright float64 // stops a second; 0 is at once
	ToDark   float64
}

// A MeterArea is the part of the picture that the meter reads.
type MeterArea int

// The areas.
const (
	MeterWhole  MeterArea = iota
	MeterCentre           // mostly: a corner counts an eighth
	MeterSpot
	MeterGround // the lower half
)

var defaultExposure = Exposure{Metered: true, Area: MeterCentre, Follow: 0.72, Min: -6, Max: 7, ToBright: 6, ToDark: 1.5}

var exposureSettings = property.Schema[Look]{
	property.Bind(func(l *Look) *bool { return &l.Exposure.Metered }, property.Property{
		Key: "exposure.metered", Title: "Metered",
		Help: "Expose for the light in view, as a camera would."}),
	property.Bind(func(l *Look) *float64 { return &l.Exposure.EV }, property.Property{
		Key: "exposure.ev", Title: "Exposure", Unit: "stops", Min: -12, Max: 12,
		Help: "Each stop doubles the brightness. When metered, it is added to the meter's choice."}),
	property.Bind(func(l *Look) *bool { return &l.Exposure.Lock }, property.Property{
		Key: "exposure.lock", Title: "Lock",
		Help: "Hold the meter's present choice, wherever the camera turns. The lock is saved with the look."}),
	property.Bind(func(l *Look) *float64 { return &l.Exposure.LockedAt }, property.Property{
		Key: "exposure.locked_at", Title: "Locked at", Unit: "stops", Min: -12, Max: 12,
		Help: "The choice that the lock holds, in renders too. The editor sets it when you lock."}),
	property.Bind(func(l *Look) *int { return (*int)(&l.Exposure.Area) }, property.Property{
		Key: "exposure.area", Title: "Meter on", Choices: []string{"whole", "centre", "spot", "ground"},
		Help: "What the meter reads: the whole picture, mostly its centre, a spot in the middle, or its lower half."}),
	property.Bind(func(l *Look) *float64 { return &l.Exposure.Follow }, property.Property{
		Key: "exposure.follow", Title: "Follow", Unit: "×", Max: 1,
		Help: "How much of the darkness the meter makes up for. At 1 a night is as bright as a day."}),
	property.Bind(func(l *Look) *float64 { return &l.Exposure.Min }, property.Property{
		Key: "exposure.min", Title: "Least", Unit: "stops", Min: -12, Max: 12,
		Help: "The lowest exposure that the meter may choose, in bright light."}),
	property.Bind(func(l *Look) *float64 { return &l.Exposure.Max }, property.Property{
		Key: "exposure.max", Title: "Most", Unit: "stops", Min: -12, Max: 12,
		Help: "The highest exposure that the meter may choose, in the dark. It holds even if Least is higher."}),
	property.Bind(func(l *Look) *float64 { return &l.Exposure.ToBright }, property.Property{
		Key: "exposure.to_bright", Title: "To bright", Unit: "stops/s", Max: 60, Usual: 12,
		Help: "How fast the eye gets used to more light. 0 is at once."}),
	property.Bind(func(l *Look) *float64 { return &l.Exposure.ToDark }, property.Property{
		Key: "exposure.to_dark", Title: "To dark", Unit: "stops/s", Max: 60, Usual: 12,
		Help: "How fast the eye gets used to less light. 0 is at once."}),
}
