package look

// Exposure turns radiance into a picture. Changing it never restarts accumulation.
type Exposure struct {
	Metered bool
	EV      float64
}

var defaultExposure = Exposure{Metered: true}

var exposureSettings = []Setting{
	{Key: "exposure.metered", Title: "Metered", Max: 1, toggle: func(l *Look) *bool { return &l.Exposure.Metered },
		Help: "Expose for the light in view, as a camera would."},
	{Key: "exposure.ev", Title: "Exposure", Unit: "stops", Min: -12, Max: 12, number: func(l *Look) *float64 { return &l.Exposure.EV },
		Help: "Each stop doubles the brightness. When metered, it is added to the meter's choice."},
}
