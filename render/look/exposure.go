package look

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

var exposureSettings = []Setting{
	{Key: "exposure.metered", Title: "Metered", Max: 1, toggle: func(l *Look) *bool { return &l.Exposure.Metered },
		Help: "Expose for the light in view, as a camera would."},
	{Key: "exposure.ev", Title: "Exposure", Unit: "stops", Min: -12, Max: 12, number: func(l *Look) *float64 { return &l.Exposure.EV },
		Help: "Each stop doubles the brightness. When metered, it is added to the meter's choice."},
	{Key: "exposure.lock", Title: "Lock", Max: 1, toggle: func(l *Look) *bool { return &l.Exposure.Lock },
		Help: "Hold the meter's present choice, wherever the camera turns."},
	{Key: "exposure.locked_at", Title: "Locked at", Unit: "stops", Min: -12, Max: 12, number: func(l *Look) *float64 { return &l.Exposure.LockedAt },
		Help: "The choice that the lock holds, in renders too. The editor sets it when you lock."},
	{Key: "exposure.area", Title: "Meter on", Choices: []string{"whole", "centre", "spot", "ground"}, choice: func(l *Look) *int { return (*int)(&l.Exposure.Area) },
		Help: "What the meter reads: the whole picture, mostly its centre, a spot in the middle, or its lower half."},
	{Key: "exposure.follow", Title: "Follow", Unit: "×", Max: 1, number: func(l *Look) *float64 { return &l.Exposure.Follow },
		Help: "How much of the darkness the meter makes up for. At 1 a night is as bright as a day."},
	{Key: "exposure.min", Title: "Least", Unit: "stops", Min: -12, Max: 12, number: func(l *Look) *float64 { return &l.Exposure.Min },
		Help: "The lowest exposure that the meter may choose, in bright light."},
	{Key: "exposure.max", Title: "Most", Unit: "stops", Min: -12, Max: 12, number: func(l *Look) *float64 { return &l.Exposure.Max },
		Help: "The highest exposure that the meter may choose, in the dark."},
	{Key: "exposure.to_bright", Title: "To bright", Unit: "stops/s", Max: 60, Usual: 12, number: func(l *Look) *float64 { return &l.Exposure.ToBright },
		Help: "How fast the eye gets used to more light. 0 is at once."},
	{Key: "exposure.to_dark", Title: "To dark", Unit: "stops/s", Max: 60, Usual: 12, number: func(l *Look) *float64 { return &l.Exposure.ToDark },
		Help: "How fast the eye gets used to less light. 0 is at once."},
}
