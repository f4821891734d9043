package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"time"
	"unsafe"

	"karst/render/gpu"
	"karst/render/internal/grade"
)

// Scopes help to judge an exposure. They are no part of the look, and never restart accumulation.
type Scopes struct {
	Histogram   bool // keeps [Renderer.Metering] up to date even when the exposure is manual
	FalseColour bool // paints each pixel by its stops from middle grey; see [FalseColour]
	Clipping    bool // stripes what is white in red, and what is black in blue
}

// FalseColour returns the colour that stands for light so many stops from middle grey, as shaders/scopes.glsl has it.
func FalseColour(stops float64) color.NRGBA {
	band, _ := slices.BinarySearch([]float64{-6, -4, -2, -0.5, 0.5, 2, 4, 6}, stops)
	return [...]color.NRGBA{
		{96, 40, 140, 255}, {44, 76, 214, 255}, {40, 150, 180, 255}, {96, 96, 96, 255}, {72, 190, 84, 255},
		{176, 176, 176, 255}, {244, 220, 70, 255}, {248, 140, 44, 255}, {232, 48, 44, 255},
	}[band]
}

// Metering is what the meter read a frame or two ago.
type Metering struct {
	Stops  float64 // the meter's exposure, to which the look's own is added
	Target float64 // what that is adapting towards

	// Histogram is the share of the picture at each luminance, leaving out pure black. The middle
	// of bin i is First + i × Step stops from middle grey, after exposure.
	Histogram    [grade.Bins]float32
	First, Step  float64
	Black, White float64 // the stops from middle grey at which the grade turns a grey black, and white
}

// reading is the start of Meter in shaders/meter.glsl.
type reading struct {
	stops, target float32
	_             float32 // the scene's level, which only the shaders need
	histogram     [grade.Bins]uint32
}

const (
	readingBytes = int64(unsafe.Sizeof(reading{}))
	meterBytes   = readingBytes + 2*4*grade.Bins
	wholeSample  = 1024 // a pixel's weight in the histogram
)

// A lightMeter follows the eye's adaptation, which itself is worked out on the GPU so that even a first frame is exposed.
type lightMeter struct {
	clock     func() time.Time
	now, last time.Time // of this frame, and of the last that ran the meter
	on        bool
	due       bool // it must run even if the picture is the same
	live      bool
	adapts    bool // from the reading that it has, which is not so while a world first arrives

	reading reading
	readAt  gpu.Ticket // 0 if there is no reading
}

// adapting reports whether the exposure was still on its way, when last heard of.
func (m *lightMeter) adapting() bool { return m.due || m.on && m.reading.stops != m.reading.target }

func (m *lightMeter) notice(s, old *Scene, regraded bool) {
	now, then := &s.Look.Exposure, &old.Look.Exposure
	m.on = s.View.exposed() && (now.Metered || s.Scopes.Histogram || s.Look.Grade.Rods > 0)
	// Light is adapted to, but a control acts at once.
	if !m.on || old.World == nil || s.View != old.View || now.Metered != then.Metered ||
		now.Area != then.Area || now.Follow != then.Follow || now.Min != then.Min || now.Max != then.Max {
		m.adapts = false
	}
	if !m.on || old.World == nil {
		m.reading, m.readAt = reading{}, 0
	}
	m.due = m.on && (regraded || m.adapting())
}

// begin starts a frame, and returns the seconds that the eye has had to adapt.
func (m *lightMeter) begin(plan plan) float32 {
	m.now, m.live = m.clock(), plan.live
	return float32(max(m.now.Sub(m.last).Seconds(), 0))
}

var meterPass = newPass(meterStage, reads(picture), writes(meter))

func (r *Renderer) runMeter() {
	m, p, c := &r.grader.meter, &r.progress, &r.recorder
	if m.adapts = m.adapts && m.live; !m.adapts {
		c.order(0, 1<<meter)
		c.cmd.Fill(r.targets.buffers[meter], 0, meterBytes, 0)
	}
	r.push.memory = float32(flag(m.adapts))
	r.runStep(meterPass, 0, image.Pt(grade.MeterGrid/2, grade.MeterGrid/2))
	r.runStep(meterPass, 1, image.Pt(groupEdge, groupEdge))
	c.order(1<<meter, 0)
	c.cmd.Copy(r.targets.buffers[meter], r.targets.readings, gpu.Region{Dst: int64(c.cmd.Slot()) * readingBytes, Bytes: readingBytes})
	c.submission.metered, m.due, m.last = true, false, m.now
	// Until the eye's chunks are in, a reading is not worth easing away from.
	m.adapts = m.adapts || m.live && r.scene.Look.Exposure.Metered && !r.loading() && (p.samples > 1 || p.sample.reproject)
}

// collectReading takes what a finished submission has metered, unless a later one was here first.
func (r *Renderer) collectReading(slot int) {
	if m, s := &r.grader.meter, &r.submissions[slot]; s.metered && m.on && s.ticket > m.readAt {
		copy(bytesOf(&m.reading), r.targets.readings.Mapped()[int64(slot)*readingBytes:])
		m.readAt = s.ticket
	}
}

// Metering returns the latest reading without waiting for the GPU, and whether there is one. There is none
// in a view without light, or if the exposure is manual and [Scopes] asks for no histogram.
func (r *Renderer) Metering() (Metering, bool) {
	read, exposure := &r.grader.meter.reading, &r.scene.Look.Exposure
	if r.grader.meter.readAt == 0 {
		return Metering{}, false
	}
	m := Metering{
		Stops: float64(read.stops), Target: float64(read.target),
		First: grade.FirstBin - math.Log2(grade.MiddleGrey) + exposure.EV, Step: grade.BinStops,
	}
	if exposure.Metered {
		m.First += m.Stops
	}
	for bin, weight := range read.histogram {
		m.Histogram[bin] = float32(weight) / (wholeSample * grade.MeterGrid * grade.MeterGrid)
	}
	m.Black, m.White = r.grader.params.Range()
	return m, true
}
