// Package scape is all that is heard at a place in a level: the listener's feet, drips, running water, the weather and the sound
// objects, as package acoustics brings each to the ear and as the room rings with them.
//
// Three goroutines share the work. The interface's says where the listener is, the device's reads the mixer, and one of
// the scape's own looks at the voxels ten times a second. That one keeps time by the mixer, so it goes on while no frame is drawn.
//
// Water and drips are found by spreading through the chunks that open on one another, a few in each update. All the patches of a
// stream share one voice. While nothing is to be heard there is no mixer and no goroutine.
package scape

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/crash"
	"karst/render/look"
	"karst/scene"
	"karst/sound/acoustics"
	"karst/sound/clip"
	"karst/sound/mix"
	"karst/sound/synth"
	"karst/tools/reach"
	"karst/world"
)

// A Speaker is a sound device.
type Speaker interface {
	// Play opens the device, and plays what read gives until ctx ends or the device fails. It calls read no more after it returns.
	// The samples are from -1 to 1, for the left and the right in turn, at [mix.Rate].
	Play(ctx context.Context, read func(samples []float32)) error
}

// A Listener is someone in a level, at one moment.
type Listener struct {
	View    world.View
	Objects scene.Objects
	Weather look.Weather
	Eye     mgl64.Vec3
	mix.Head

	// Hears says that the level is heard. Otherwise only the audition is.
	Hears bool
	// Audition is a sound object that is heard as it is, from its start, wherever it stands. Zero is none.
	Audition scene.ID

	// Walks says that the eye is that of a body, whose steps are heard.
	Walks bool
	Body  scene.Body
	Gait  reach.Gait
}

// News is what a scape has to tell.
type News struct {
	Auditioned scene.ID // its audition has come to an end
	Unplayable error    // of an object within reach, which is told once
	Stopped    bool     // the scape has, and Failure says why if it was not asked to
	Failure    error
}

// A Scape plays until it is stopped. Its methods are for one goroutine, and only [Scape.Close] waits.
type Scape struct {
	mixer    *mix.Mixer
	listener atomic.Pointer[Listener]
	feet     feet
	seed     uint64
	wake     func()

	stopping context.Context
	stop     context.CancelFunc
	silence  context.CancelFunc // it ends the device's playing
	work     sync.WaitGroup
	making   atomic.Int32 // shots
	beat     atomic.Int64 // the mixer's, when the last update began
	updates  atomic.Int64

	mu   sync.Mutex
	news []News

	survey survey // the scape's own goroutine has it
}

// Start begins to play. wake is called, on any goroutine, when there is [Scape.News].
func Start(speaker Speaker, clips *clip.Library, l Listener, wake func()) *Scape {
	s := &Scape{mixer: mix.New(), wake: wake}
	s.survey.objects = objects{clips: clips, tell: s.tell}
	s.Follow(l, 0)
	var playing context.Context
	playing, s.silence = context.WithCancel(context.Background())
	s.stopping, s.stop = context.WithCancel(playing)
	crash.GoIn(&s.work, func() {
		var updating sync.WaitGroup
		crash.GoIn(&updating, func() { s.keepUp(playing) })
		err := speaker.Play(playing, s.mixer.Read)
		s.silence()
		updating.Wait()
		s.tell(News{Stopped: true, Failure: err})
	})
	return s
}

// keepUp updates on each beat, and at the end lets the sound fade out.
func (s *Scape) keepUp(playing context.Context) {
	defer s.silence()
	for s.stopping.Err() == nil {
		select {
		case <-s.mixer.Beats():
			s.update()
		case <-s.stopping.Done():
		}
	}
	s.mixer.SetVolume(0)
	const fade = 4 * mix.Beat // frames, with those that the device has yet to play
	stalled := time.After(time.Second)
	for end := s.mixer.Frames() + fade; s.mixer.Frames() < end; {
		select {
		case <-s.mixer.Beats():
		case <-playing.Done():
			return
		case <-stalled:
			return
		}
	}
}

func (s *Scape) update() {
	frames := s.mixer.Frames()
	if heard := s.survey.hear(s.stopping, s.listener.Load(), float64(frames)/mix.Rate); s.stopping.Err() == nil {
		s.mixer.Set(heard)
	}
	s.updates.Add(1)
	s.beat.Store(frames / mix.Beat)
}

// Stop has the sound fade out, and then ends the speaker's playing. The last of the news says when it has.
func (s *Scape) Stop() { s.stop() }

// Stopping reports whether it has been told to stop, or has done so.
func (s *Scape) Stopping() bool { return s.stopping.Err() != nil }

// Close stops it at once, and waits until it reads the world no more.
func (s *Scape) Close() {
	s.silence()
	s.work.Wait()
}

// Updates returns how many times it has looked at the level.
func (s *Scape) Updates() int { return int(s.updates.Load()) }

// Busy reports that it is behind the sound that has been played.
func (s *Scape) Busy() bool {
	return !s.Stopping() && (s.making.Load() > 0 || s.beat.Load() < s.mixer.Frames()/mix.Beat)
}

func (s *Scape) tell(n News) {
	s.mu.Lock()
	s.news = append(s.news, n)
	s.mu.Unlock()
	s.wake()
}

// News returns what has happened since the last call.
func (s *Scape) News() (news []News) {
	s.mu.Lock()
	defer s.mu.Unlock()
	news, s.news = s.news, nil
	return news
}

// SetVolume sets the factor of all that is played. It starts at 0.
func (s *Scape) SetVolume(factor float64) {
	if !s.Stopping() {
		s.mixer.SetVolume(factor)
	}
}

// Follow tells it where the listener is, some time after the last call.
func (s *Scape) Follow(l Listener, elapsed time.Duration) {
	s.listener.Store(&l)
	s.mixer.Face(l.Head)
	if t, falls := s.feet.advance(&l, elapsed.Seconds()); falls {
		s.shoot(l.Right.Mul(0.15*t.side), func(seed uint64) *synth.Shot { return t.sound(&l, seed) })
	}
}

// Clap claps the listener's hands.
func (s *Scape) Clap() { s.shoot(mgl64.Vec3{}, synth.Clap) }

// shoot makes a sound of the listener's own in the background, and plays it.
func (s *Scape) shoot(from mgl64.Vec3, made func(seed uint64) *synth.Shot) {
	s.seed++
	seed := s.seed
	s.making.Add(1)
	crash.GoIn(&s.work, func() {
		defer s.making.Add(-1)
		s.mixer.Play(made(seed), mix.Path{Direct: mix.Evenly(1), From: from, Early: mix.Evenly(1), Late: mix.Evenly(1)})
	})
}

// A survey works out what is heard, and keeps what need not be worked out again.
type survey struct {
	ear     ear
	near    surroundings
	nature  nature
	objects objects
}

// hear takes the seconds since the scape began.
func (s *survey) hear(ctx context.Context, l *Listener, seconds float64) (heard mix.Scene) {
	heard.Voices = s.objects.audition(l)
	if !l.Hears {
		s.ear, s.near, s.nature, s.objects.playing = ear{}, surroundings{}, nature{}, nil
		return heard
	}
	s.ear.moveTo(ctx, l.View, l.Eye)
	s.near.look(ctx, l.View, l.Eye)
	heard.Room, heard.Underwater = roomOf(s.ear.room), s.ear.room.Underwater
	sources, around := s.objects.within(l, seconds)
	sources = append(sources, s.nature.sources(l, &s.near)...)
	s.ear.trace(ctx, sources)
	heard.Voices = slices.Concat(heard.Voices, around, voicesOf(sources, l.View.World.VoxelMetres), s.nature.weather(l, s.ear.room.Sky))
	return heard
}

// roomOf returns a room as it is played.
func roomOf(r acoustics.Room) mix.Room {
	room := mix.Room{Decay: r.RT60, Onset: max(r.Delay, r.FreePath/acoustics.AirSpeed)}
	for band, level := range r.Level {
		// A small stone room gives back ten times what a footstep itself brings. Two ears in the room discount that, but not
		// from loudspeakers, so it is eased off.
		if r.RT60[acoustics.Mid] > 0 {
			room.Late[band] = 0.85 * level / math.Hypot(1, level)
		}
	}
	for _, e := range r.Echoes {
		room.Echoes = append(room.Echoes, mix.Echo{Delay: e.Delay, Gain: e.Gain.Scaled(0.7), From: e.From})
	}
	return room
}
