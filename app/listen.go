package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/exchange"
	"karst/internal/atomicfile"
	"karst/sound/acoustics"
	"karst/world"
)

type listenCommand struct {
	worldArgument
	Out        string   `arg:"" help:"The .wav file to write, of 24 bits at 48 kHz."`
	At         point    `required:"" placeholder:"X,Y,Z" help:"Where the listener's head is, in voxels."`
	From       *point   `placeholder:"X,Y,Z" help:"Where the click is made. By default at the listener."`
	Absorption *float64 `placeholder:"A" help:"Give every material this absorption, from 0 to 1, in every band. Then only they absorb, as in Eyring's formula, unless you add --air."`
	Air        *bool    `help:"The air absorbs sound too, as it does by default. --air=false says that it does not."`
	Stereo     bool     `help:"Write two channels, for a listener who faces north (+Y)."`
	Wet        bool     `help:"Leave out the click itself, for a reverb on a send."`
	JSON       bool     `help:"Print JSON, in which rt60 is the reverberation time at 1 kHz, in seconds."`
	forceFlag
}

func (c *listenCommand) Run(e *env) error {
	switch a := c.Absorption; {
	case a != nil && !(*a >= 0 && *a <= 1):
		return usagef("--absorption is the share of sound that a wall takes, from 0 to 1, and cannot be %g", *a)
	case extension(c.Out) != ".wav":
		return usagef("%s: an impulse response is written as a .wav file", c.Out)
	}
	if err := c.guard(c.World).Check(c.Out); err != nil {
		return err
	}
	defer e.keepToRAM()()
	store := e.newStore()
	defer store.Close()
	file, err := c.loadFile(e, store)
	if err != nil {
		return err
	}
	if err := c.guard(exchange.Document{State: file.State, Path: c.World}.Reads()...).Check(c.Out); err != nil {
		return err
	}
	r, err := c.listen(e, world.View{World: file.State.World(), Store: store})
	if err != nil {
		return fmt.Errorf("%s: %w", c.World, err)
	}
	wav, gain := r.WAV()
	if err := atomicfile.WriteBytes(c.Out, wav); err != nil {
		return err
	}
	switch {
	case r.RT60[acoustics.Mid] == acoustics.LongestRing:
		e.warn(fmt.Sprintf("next to nothing absorbs the sound, so its reverberation is cut to %d s", acoustics.LongestRing))
	case r.Path == nil && r.Sky > 0 && r.Echoes == nil:
		e.warn(fmt.Sprintf("nothing echoes at %v, which is in the open", world.PosAt(c.At)))
	}
	if c.JSON {
		return json.NewEncoder(e.stdout).Encode(infoOfResponse(r, gain))
	}
	printResponse(e, c.Out, infoOfResponse(r, gain))
	return nil
}

func (c *listenCommand) listen(e *env, v world.View) (*acoustics.Response, error) {
	o := acoustics.Options{Rays: acoustics.ResponseRays, Absorption: c.Absorption, NoAir: c.Absorption != nil}
	if c.Air != nil {
		o.NoAir = !*c.Air
	}
	r, err := acoustics.NewSpace(v, mgl64.Vec3(c.At), o).Response(e.ctx, acoustics.Take{Source: (*mgl64.Vec3)(c.From), Stereo: c.Stereo, Wet: c.Wet})
	if errors.Is(err, acoustics.ErrBuried) {
		at := world.PosAt(c.At)
		err = fmt.Errorf("%w, of %.60q; give --at a place in the air or in water", err, v.World.Materials.At(v.At(at)).Name)
	}
	return r, err
}

// responseInfo is the JSON of karst listen. Times are in seconds, and levels in decibels from the click a metre from its source.
type responseInfo struct {
	RT60       float64    `json:"rt60"`
	Bands      []bandInfo `json:"bands"`
	FirstEcho  *float64   `json:"first_echo"`
	Echoes     []wayInfo  `json:"echoes"`
	Straight   *wayInfo   `json:"straight,omitempty"`
	Round      *wayInfo   `json:"round,omitempty"`
	Silent     bool       `json:"silent"`
	FreePath   float64    `json:"free_path_metres"`
	Sky        float64    `json:"sky"`
	Underwater bool       `json:"underwater"`
	Seconds    float64    `json:"seconds"`
	Rate       int        `json:"sample_rate"`
	Gain       float64    `json:"gain_db"`
}

type bandInfo struct {
	Hertz      float64 `json:"hz"`
	RT60       float64 `json:"rt60"`
	Level      float64 `json:"level_db"`
	Absorption float64 `json:"absorption"`
}

type wayInfo struct {
	Delay float64    `json:"delay"`
	From  mgl64.Vec3 `json:"from"`
	Level [3]float64 `json:"level_db"`
}

func toPlaces(n float64, places int) float64 {
	return math.Round(n*math.Pow10(places))/math.Pow10(places) + 0 // adding 0 takes the sign off a zero
}

func infoOfResponse(r *acoustics.Response, gain float64) responseInfo {
	decibels := func(amplitude float64) float64 { return toPlaces(acoustics.Decibels(amplitude), 1) }
	wayOf := func(e acoustics.Echo) *wayInfo {
		w := &wayInfo{Delay: toPlaces(e.Delay, 6)}
		for i := range 3 {
			w.From[i], w.Level[i] = toPlaces(e.From[i], 3), decibels(e.Gain[i])
		}
		return w
	}
	info := responseInfo{
		RT60: toPlaces(r.RT60[acoustics.Mid], 4), Echoes: []wayInfo{}, FreePath: toPlaces(r.FreePath, 2), Sky: toPlaces(r.Sky, 3), Underwater: r.Underwater,
		Seconds: toPlaces(float64(len(r.Channels[0]))/acoustics.Rate, 3), Rate: acoustics.Rate, Gain: decibels(gain),
		Silent: r.Path != nil && r.Path.Silent() && r.Level == acoustics.Bands{},
	}
	for band, hertz := range world.SoundBands {
		info.Bands = append(info.Bands, bandInfo{hertz, toPlaces(r.RT60[band], 4), decibels(r.Level[band]), toPlaces(r.Absorption[band], 3)})
	}
	for _, echo := range r.Echoes {
		info.Echoes = append(info.Echoes, *wayOf(echo))
	}
	if len(info.Echoes) > 0 {
		info.FirstEcho = &info.Echoes[0].Delay
	}
	if r.Path != nil {
		info.Straight = wayOf(r.Arrived(r.Path.Straight))
		if r.Path.Round.Metres > 0 {
			info.Round = wayOf(r.Arrived(r.Path.Round))
		}
	}
	return info
}

func printResponse(e *env, path string, info responseInfo) {
	row := func(label, format string, of func(band int) float64) {
		e.printf("%-20s", label)
		for band := range info.Bands {
			e.printf("%11s", fmt.Sprintf(format, of(band)))
		}
		e.printf("\n")
	}
	row("", "%.0f Hz", func(i int) float64 { return info.Bands[i].Hertz })
	row("rt60", "%.2f s", func(i int) float64 { return info.Bands[i].RT60 })
	row("absorption", "%.3f", func(i int) float64 { return info.Bands[i].Absorption })
	row("reverberation", "%.1f dB", func(i int) float64 { return info.Bands[i].Level })
	way := func(label string, w *wayInfo) {
		if w != nil {
			row(fmt.Sprintf("%s, %.1f ms", label, 1000*w.Delay), "%.1f dB", func(i int) float64 { return w.Level[i] })
		}
	}
	way("straight", info.Straight)
	way("round", info.Round)
	if len(info.Echoes) > 0 {
		way("first echo", &info.Echoes[0])
	}
	e.printf("mean free path %.1f m; %.0f%% of the sky is open\n", info.FreePath, 100*info.Sky)
	if info.Silent {
		e.printf("the source cannot be heard\n")
	}
	e.printf("%s: %.2f s\n", path, info.Seconds)
}
