package window

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"karst/internal/crash"
	"karst/sound/mix"
)

// The sound that is made ahead, for the device and before that. Together they ride out a goroutine's wait for a core that is making chunks.
const (
	deviceAhead = 40 * time.Millisecond
	playerAhead = 50 * time.Millisecond
	mostAhead   = 200 * time.Millisecond // to which the second grows on a machine that is too busy for it
)

const frameBytes = 2 * 4

var (
	errNoSpeaker   = errors.New("no sound device could be opened")
	errSpeakerLost = errors.New("the sound device has stopped working")
)

// openSpeaker begins to open the system's usual device. Oto does that once in a process. The channel is closed when it has been tried.
var openSpeaker = sync.OnceValues(func() (*oto.Context, chan struct{}) {
	quietDrivers()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: mix.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: deviceAhead})
	if err != nil {
		return nil, nil
	}
	return device, ready
})

// A Speaker is the system's usual sound device, which is first opened when it is first to play. It plays one thing at a time.
type Speaker struct{}

// Play is for the editor.
func (Speaker) Play(ctx context.Context, read func(samples []float32)) error {
	device, ready := openSpeaker()
	if device == nil {
		return errNoSpeaker
	}
	select {
	case <-ready:
	case <-ctx.Done():
		return nil
	}
	if device.Err() != nil || device.Resume() != nil {
		return errNoSpeaker
	}
	from := &feed{read: read}
	player := device.NewPlayer(from)
	player.SetBufferSize(from.ahead())
	player.Play()
	defer func() {
		player.Pause()
		from.end()
	}()
	watch := time.NewTicker(250 * time.Millisecond)
	defer watch.Stop()
	for device.Err() == nil {
		select {
		case <-watch.C:
			player.SetBufferSize(from.ahead())
		case <-ctx.Done():
			suspend(device)
			return nil
		}
	}
	return errSpeakerLost
}

// suspend stops feeding the device. It waits only so long, as one that hangs would keep Karst from closing.
func suspend(device *oto.Context) {
	done := make(chan struct{})
	crash.Go(func() {
		defer close(done)
		_ = device.Suspend() // the next playing finds any fault
	})
	select {
	case <-done:
	case <-time.After(time.Second):
	}
}

// A feed gives a player samples as bytes.
type feed struct {
	mu      sync.Mutex // others hold it only for a moment
	last    time.Time
	longest time.Duration // from one reading to the next, lately
	read    func([]float32)
	samples [2 * mix.Rate / 200]float32 // 5 ms, since the player would take a whole buffer more than it needs
}

func (f *feed) Read(to []byte) (int, error) {
	defer crash.Guard()
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.read == nil {
		return 0, io.EOF
	}
	now := time.Now()
	if !f.last.IsZero() {
		f.longest = max(f.longest, now.Sub(f.last))
	}
	f.last = now
	samples := f.samples[:min(len(to)/frameBytes*2, len(f.samples))]
	f.read(samples)
	for i, x := range samples {
		binary.LittleEndian.PutUint32(to[4*i:], math.Float32bits(x))
	}
	return 4 * len(samples), nil
}

// ahead returns the bytes that would have covered the longest wait, twice over. Each call forgets a little of that, and half of it in a quarter of a minute.
func (f *feed) ahead() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.longest = min(f.longest, mostAhead) * 99 / 100
	return int(min(max(2*f.longest, playerAhead), mostAhead).Seconds()*mix.Rate) * frameBytes
}

func (f *feed) end() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.read = nil
}
