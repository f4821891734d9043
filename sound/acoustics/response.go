package acoustics

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// A Take says which impulse response is wanted.
type Take struct {
	Source *mgl64.Vec3 // nil for a click at the listener
	Stereo bool        // the listener faces north
	Wet    bool        // the sound that comes straight or round corners is left out
}

// A Response is what a listener hears of a click.
type Response struct {
	Room
	Path     *Path       // from the source, if that is elsewhere. The room's echoes, delay and level are then those of the source
	Channels [][]float64 // at [Rate], as multiples of the click a metre from its source
}

const (
	// ResponseRays is how many rays an impulse response should have. With fewer, its first few hundredths of a second are rough.
	ResponseRays = 4096
	bin          = 0.001 // seconds, of a histogram
	// tailDecibels is how far the longest band has died away where a response ends.
	tailDecibels = 72
)

// Response returns the impulse response at the listener.
func (s *Space) Response(ctx context.Context, take Take) (*Response, error) {
	s.rays = s.gridFor(2 * usualRing)
	room, err := s.Room(ctx)
	if err != nil {
		return nil, err
	}
	r, source, travel := &Response{Room: room}, s.at, 0.0
	if take.Source != nil {
		source, _ = s.freed(*take.Source)
		if s.check(source) != nil {
			return nil, fmt.Errorf("the source at %v is inside a solid, or beyond the surface of water from the listener", world.PosAt(source))
		}
		away := source.Sub(s.at).Len()
		if away*s.metres > longestWay || away > leastReach {
			return nil, fmt.Errorf("the source is %.0f m from the listener, and may be at most %.0f m", away*s.metres, min(longestWay, leastReach*s.metres))
		}
		s.rays = s.gridFor(2*usualRing + int32(away)/(2*world.ChunkSize))
		r.Path, r.Echoes = new(s.Path(ctx, source)), s.echoesFrom(s.rays, source)
		travel = max(r.Path.Straight.Metres, r.Path.Round.Metres)
	}
	e, err := s.envelopeOf(ctx, source, travel, r.RT60)
	if err != nil {
		return nil, err
	}
	if take.Source != nil {
		r.Level, r.Delay = e.total().root(), e.first
		if len(r.Echoes) > 0 {
			r.Delay = r.Echoes[0].Delay
		}
	} else {
		e.first = max(e.first, r.Delay)
	}
	r.Channels = s.record(r, e, take)
	return r, ctx.Err()
}

// An envelope is the energy of reverberation over time. It begins as the rays brought it, and once they have spread it dies away at the room's rate.
type envelope struct {
	first float64 // seconds until any arrives
	early []Bands // in each bin
	late  Bands   // all that follows those
	rt60  Bands
}

func (e *envelope) total() Bands {
	sum := e.late
	for _, energy := range e.early {
		sum = sum.plus(energy)
	}
	return sum
}

// seconds returns how long it can be heard.
func (e *envelope) seconds() float64 {
	if e.late == (Bands{}) {
		return float64(len(e.early)) * bin
	}
	return float64(len(e.early))*bin + e.rt60.most()*tailDecibels/60
}

// power returns the energy a second in one band at a time.
func (e *envelope) power(band int, seconds float64) float64 {
	switch i := int(seconds / bin); {
	case seconds < e.first:
		return 0
	case i < len(e.early):
		return e.early[i][band] / bin
	case e.rt60[band] == 0:
		return 0
	}
	rate := 6 * math.Ln10 / e.rt60[band]
	return e.late[band] * rate * math.Exp(-rate*(seconds-float64(len(e.early))*bin))
}

// envelopeOf follows rays from a source whose sound has some metres to go to the listener.
func (s *Space) envelopeOf(ctx context.Context, source mgl64.Vec3, travel float64, rt60 Bands) (*envelope, error) {
	t, e := s.newTracer(s.rays, source), &envelope{rt60: rt60}
	t.horizon, t.bounces = t.horizon+3*travel/s.metres, t.bounces+int(3*travel)
	heard, first := arrivals{span: t.horizon * s.metres}, math.Inf(1)
	t.hear = func(metres float64, energy Bands) {
		if heard.add(metres, energy); metres < heard.span && energy.most() > 0 {
			i := int(metres / s.speed / bin)
			e.early = append(e.early, make([]Bands, max(i+1-len(e.early), 0))...)
			e.early[i], first = e.early[i].plus(energy), min(first, metres/s.speed)
		}
	}
	if err := t.run(ctx, s.Rays); err != nil || e.early == nil {
		return e, err
	}
	if e.first = first; rt60.most() == 0 {
		return e, nil
	}
	// A sound has spread after two reflections, or from afar once half of it has come.
	total, spread := heard.total(rt60.Scaled(s.speed)), (2*t.freePath()*s.metres+travel)/s.speed
	e.late = total
	for i, energy := range e.early {
		if float64(i)*bin > spread && (travel == 0 || e.late[Mid] < total[Mid]/2) {
			e.early = e.early[:i]
			break
		}
		for band := range energy {
			e.late[band] = max(e.late[band]-energy[band], 0)
		}
	}
	return e, nil
}

// record turns a response's figures into samples.
func (s *Space) record(r *Response, e *envelope, take Take) [][]float64 {
	clicks := slices.Clone(r.Echoes)
	if r.Path != nil && !take.Wet {
		clicks = append(clicks, r.Arrived(r.Path.Straight), r.Arrived(r.Path.Round))
	}
	const least = 0.05 // seconds, after the last of anything
	seconds := e.seconds()
	for _, c := range clicks {
		seconds = max(seconds, c.Delay)
	}
	sides := []float64{0}
	if take.Stereo {
		sides = []float64{-1, 1}
	}
	east := s.view.World.Globe().Compass(s.at).Col(0)
	channels, energy := make([][]float64, len(sides)), 0.0
	for i, side := range sides {
		channels[i] = make([]float64, int((seconds+least)*Rate))
		addTail(channels[i], e, uint64(i))
		for _, c := range clicks {
			addClick(channels[i][int(math.Round(c.Delay*Rate)):], c.Gain.Scaled(math.Sqrt(max(1+side*c.From.Dot(east), 0))))
		}
		for _, x := range channels[i] {
			energy += x * x / float64(len(sides))
		}
	}
	// A click at the ear has no distance. It is made as strong as all that follows, so that neither hides the other.
	for i := 0; i < len(sides) && !take.Wet && r.Path == nil; i++ {
		if channels[i][0] += math.Sqrt(energy); energy == 0 {
			channels[i][0] = 1
		}
	}
	return channels
}
