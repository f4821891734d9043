package scape

import (
	"fmt"
	"math"
	"slices"

	"karst/scene"
	"karst/sound/clip"
	"karst/sound/mix"
	"karst/sound/synth"
)

// MaxObjects is how many sound objects are heard at once: the loudest.
const MaxObjects = 16

// objects plays those of the kind [scene.Sound].
type objects struct {
	clips *clip.Library
	tell  func(News)

	of      scene.Objects
	all     []scene.Placed
	playing map[scene.ID]*playing // the loudest, and those within reach that have played their once
	tried   playing               // the audition
	told    map[string]bool
}

// playing is an object's sound.
type playing struct {
	what   played
	voice  *mix.Voice   // nil once it has been let go of
	player *clip.Player // nil unless it plays a file
}

// played is what cannot change without another voice.
type played struct {
	id       scene.ID
	plays    int
	contents *string
	once     bool
}

func gainOf(o *scene.Object) float64 { return math.Pow(10, o.Get("volume").Number()/20) }

// follow brings the voice up to date with an object, and reports whether there is one. A new loop is as far on as some seconds make it.
func (o *objects) follow(p *playing, of *scene.Object, seconds float64) (bool, error) {
	file := of.Get(scene.SoundFile.Key).File()
	how := clip.Playing{Pitch: of.Get("pitch").Number(), Loop: of.Get("loop").On(), Pause: of.Get("pause").Number()}
	what := played{id: of.ID, plays: of.Get("plays").Int()}
	if what.plays != scene.PlaysFile {
		if p.what != what {
			*p = playing{what: what, voice: mix.NewVoice(made(what.plays, uint64(of.ID)))}
		}
		return true, nil
	}
	if file.Path == "" {
		return false, nil
	}
	c, err := o.clips.Get(file)
	if c == nil {
		return false, err
	}
	if what.contents, what.once = file.Contents, !how.Loop; p.what != what {
		if what.once {
			seconds = 0
		}
		player := clip.NewPlayer(c, how, seconds)
		*p = playing{what, mix.NewVoice(player), player}
		p.voice.Sudden = seconds == 0
	}
	p.player.Set(how)
	return true, nil
}

func made(plays int, seed uint64) mix.Source {
	switch plays {
	case scene.PlaysDrips:
		return synth.NewDrips(1.6, true, seed)
	case scene.PlaysStream:
		return synth.NewStream(seed)
	case scene.PlaysWaterfall:
		return synth.NewWaterfall(seed)
	}
	return synth.NewWind(9, seed)
}

// audition returns the voice of the one that is being tried, if any is.
func (o *objects) audition(l *Listener) []mix.Placed {
	of := l.Objects.Get(l.Audition)
	if of == nil || of.Kind != scene.Sound {
		o.tried = playing{}
		return nil
	}
	has, err := o.follow(&o.tried, of, 0)
	if err != nil || has && o.tried.voice.Ended() {
		has = false // it stays ended until the listener has heard the news, which may be several updates later
		o.tell(News{Auditioned: of.ID, Unplayable: err})
	}
	if !has {
		return nil
	}
	return []mix.Placed{{Voice: o.tried.voice, Path: mix.Path{Direct: mix.Evenly(gainOf(of)), Width: 1}}}
}

// within returns the sources of the loudest that are within reach, and the voices of those among them that are all around.
func (o *objects) within(l *Listener, seconds float64) (placed []source, around []mix.Placed) {
	if l.Objects != o.of {
		o.of, o.all = l.Objects, slices.Collect(l.Objects.Shown(scene.Sound))
	}
	var all []source
	stay := map[scene.ID]*playing{}
	for _, p := range o.all {
		s := source{key: sourceKey{object: uint64(p.ID)}, at: p.InWorld.At, gain: gainOf(p.Object), near: p.Get("near").Number(), reach: p.Get("reach").Number()}
		file, playsFile := p.Get(scene.SoundFile.Key).File(), p.Get("plays").Int() == scene.PlaysFile
		if s.inTheOpen(l.Eye) == 0 || playsFile && file.Path == "" {
			continue
		}
		was := o.playing[p.ID]
		if was != nil {
			stay[p.ID] = was
		}
		over := was != nil && was.what.once && (was.voice == nil || was.voice.Ended()) && playsFile && !p.Get("loop").On() && was.what.contents == file.Contents
		if p.ID != l.Audition && !over {
			all = append(all, s)
		}
	}
	o.playing, all = stay, loudest(all, l.Eye, MaxObjects)
	o.keepOnly(all)
	for _, s := range all {
		of := l.Objects.Get(scene.ID(s.key.object))
		if stay[of.ID] == nil {
			stay[of.ID] = new(playing)
		}
		has, err := o.follow(stay[of.ID], of, seconds)
		switch s.voice = stay[of.ID].voice; {
		case err != nil:
			o.complain(of, err)
		case has && of.Get("ambient").On():
			around = append(around, mix.Placed{Voice: s.voice, Path: mix.Path{Direct: mix.Evenly(s.inTheOpen(l.Eye)), Width: 1}})
		case has:
			placed = append(placed, s)
		}
	}
	return placed, around
}

// keepOnly lets go of the voices of all other objects, since each holds its whole recording. A loop comes back as far on as the clock makes it.
func (o *objects) keepOnly(heard []source) {
	for id, p := range o.playing {
		switch {
		case slices.ContainsFunc(heard, func(s source) bool { return s.key.object == uint64(id) }):
		case p.what.once:
			*p = playing{what: p.what}
		default:
			delete(o.playing, id)
		}
	}
}

func (o *objects) complain(of *scene.Object, err error) {
	if o.told == nil {
		o.told = map[string]bool{}
	}
	if !o.told[err.Error()] {
		o.told[err.Error()] = true
		o.tell(News{Unplayable: fmt.Errorf("the %s is silent: %w", of.Label(), err)})
	}
}
