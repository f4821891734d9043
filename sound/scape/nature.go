package scape

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/sound/mix"
	"karst/sound/synth"
	"karst/world"
)

// How many of the places that make each sound are heard at once: the loudest.
const (
	maxDrips   = 10
	maxPatches = 10 // of a stream, and as many of falls
)

// dripReach is the voxels at which a drip is heard no more.
const dripReach = 200

// nature plays what the voxels and the weather make by themselves. A voice is made when it is first heard.
type nature struct {
	waters [waterSounds]*mix.Voice
	drips  map[drip]*mix.Voice
	wind   *synth.Wind
	winds  *mix.Voice
	rain   *mix.Voice
}

func (n *nature) sources(l *Listener, near *surroundings) (all []source) {
	metres := l.View.World.VoxelMetres
	for sound := range waterSounds {
		all = append(all, n.water(sound, l.Eye, metres, near.patches)...)
	}
	var drips []source
	sites := map[world.Pos]drip{}
	for _, d := range near.drips {
		sites[d.roof] = d
		drips = append(drips, source{key: sourceKey{cell: d.roof}, at: d.lands.Middle(), gain: 0.5 + 0.5*d.share(1), near: 2 / metres, reach: dripReach})
	}
	voices := map[drip]*mix.Voice{}
	for _, s := range loudest(drips, l.Eye, maxDrips) {
		d := sites[s.key.cell]
		if s.voice = n.drips[d]; s.voice == nil {
			s.voice = mix.NewVoice(synth.NewDrips(2+9*d.share(2)*d.share(3), d.intoWater, hash(d.roof)))
		}
		voices[d], all = s.voice, append(all, s)
	}
	n.drips = voices
	return all
}

// water gives all the patches of one sound a single voice, which comes from where most of it does.
func (n *nature) water(sound int, eye mgl64.Vec3, metres float64, patches []patch) []source {
	const near = 2 // metres: about a patch's own width
	// The amplitude of a square metre of the liveliest water, from that near.
	gain := [waterSounds]float64{running: 0.22, falling: 0.3}[sound]
	var all []source
	power := 0.0
	for _, p := range patches {
		if area := p.faces[sound] * metres * metres; area > 0 {
			all = append(all, source{key: sourceKey{cell: p.at}, at: p.at.Middle(), gain: gain * math.Sqrt(area), near: near / metres, reach: surroundReach})
			power += math.Pow(all[len(all)-1].inTheOpen(eye), 2)
		}
	}
	if all = loudest(all, eye, maxPatches); len(all) == 0 {
		return nil
	}
	if n.waters[sound] == nil {
		n.waters[sound] = mix.NewVoice([waterSounds]func(uint64) *synth.Water{synth.NewStream, synth.NewWaterfall}[sound](1))
	}
	// Those that are followed stand in for the rest, and a great river is only twice as loud as a good stream.
	followed := 0.0
	for _, s := range all {
		followed += math.Pow(s.inTheOpen(eye), 2)
	}
	for i := range all {
		all[i].voice, all[i].gain = n.waters[sound], all[i].gain*math.Sqrt(power/followed/(1+power/2))
	}
	return all
}

// weather returns the wind and the rain, for a listener who has a share of the sky open above.
func (n *nature) weather(l *Listener, sky float64) (voices []mix.Placed) {
	w, globe := l.Weather, l.View.World.Globe()
	open, height := math.Pow(sky, 0.7), globe.Height(l.Eye)
	if globe.Round() {
		open *= math.Exp(-max(height, 0) / max(globe.Air, 1e-9))
		if globe.Air == 0 {
			open = 0
		}
	}
	if !(open > 1e-3) {
		return nil
	}
	// What comes in by a small opening has lost its top, and rings in the room.
	heard := func(gain float64, from mgl64.Vec3) mix.Path {
		direct := mix.Bands{gain * open, gain * open, gain * open * (0.3 + 0.7*sky)}
		return mix.Path{Direct: direct, Late: mgl64.Vec3(direct).Mul(1 - sky), From: from, Width: 1}
	}
	if w.Wind > 0 {
		if n.wind == nil {
			n.wind = synth.NewWind(w.Wind, 1)
			n.winds = mix.NewVoice(n.wind)
		}
		n.wind.SetSpeed(w.Wind)
		strength := math.Pow(w.Wind/14, 1.6)
		east, north := math.Sincos(mgl64.DegToRad(w.WindFrom))
		voices = append(voices, mix.Placed{Voice: n.winds, Path: heard(strength/math.Hypot(1, 0.8*strength), globe.Compass(l.Eye).Mul3x1(mgl64.Vec3{east, north, 0}).Mul(0.35))})
	}
	if thawed := w.Temperature-w.Lapse*height*l.View.World.VoxelMetres/1000 > 0; w.Rain > 0 && thawed {
		if n.rain == nil {
			n.rain = mix.NewVoice(synth.NewRain(1))
		}
		voices = append(voices, mix.Placed{Voice: n.rain, Path: heard(0.6*math.Sqrt(w.Rain/(w.Rain+25)), mgl64.Vec3{})})
	}
	return voices
}
