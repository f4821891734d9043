// Package clip reads the user's recordings, and plays them at any pitch.
package clip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"time"

	"karst/internal/regularfile"
	"karst/render/look"
	"karst/scene/property"
)

// The limits of a recording.
const (
	MaxBytes    = 64 << 20
	MaxLength   = 10 * time.Minute
	MinRate     = 4000
	MaxRate     = 384000
	MaxChannels = 8
	maxSamples  = 1 << 26 // once it is decoded, which is 128 MiB
)

// A Clip is a recording at its own rate, in mono or stereo. It never changes.
type Clip struct {
	Rate     int
	Channels int // that the file has
	samples  []int16
}

func (c *Clip) stride() int { return min(c.Channels, 2) }

func (c *Clip) frames() int { return len(c.samples) / c.stride() }

// Seconds returns its length.
func (c *Clip) Seconds() float64 { return float64(c.frames()) / float64(c.Rate) }

// Bytes returns the memory that it takes.
func (c *Clip) Bytes() int { return 2 * cap(c.samples) }

// String says what it is, as in "2.5 s, stereo, 44.1 kHz".
func (c *Clip) String() string {
	layout := cmp.Or(map[int]string{1: "mono", 2: "stereo"}[c.Channels], fmt.Sprint(c.Channels, " channels"))
	return fmt.Sprintf("%.3g s, %s, %g kHz", c.Seconds(), layout, float64(c.Rate)/1000)
}

// Read returns a file as a project carries it, and the recording in it.
func Read(ctx context.Context, path string) (property.File, *Clip, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return property.File{}, nil, err
	}
	info, err := regularfile.Stat(path)
	if err != nil {
		return property.File{}, nil, err
	}
	if info.Size() > MaxBytes {
		return property.File{}, nil, fmt.Errorf("%s is over %d MiB, which is the most that a sound may take; shorten it, or save it as FLAC or MP3", filepath.Base(path), MaxBytes>>20)
	}
	f := property.File{Path: path}
	if f.Contents, err = look.ReadContents(path); err != nil {
		return property.File{}, nil, err
	}
	c, err := Decode(ctx, f)
	return f, c, err
}

// Decode goes by what a file holds, whatever its name. It may take seconds.
func Decode(ctx context.Context, f property.File) (*Clip, error) {
	name := filepath.Base(f.Path)
	if f.Contents == nil {
		return nil, fmt.Errorf("the project does not carry %s; choose the file again", name)
	}
	c, err := decode(ctx, *f.Contents)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s cannot be played: %w", name, err))
	}
	return c, nil
}

func decode(ctx context.Context, data string) (_ *Clip, err error) {
	defer func() {
		if recover() != nil { // the libraries index past their tables on some damaged frames
			err = errors.New("it is damaged")
		}
	}()
	b := &builder{ctx: ctx}
	switch body := withoutTag(data); {
	case data == "":
		err = errors.New("it is empty")
	case len(body) > 12 && body[8:12] == "WAVE":
		err = b.readWAV(body)
	case strings.HasPrefix(body, "fLaC"):
		err = b.readFLAC(body)
	case strings.HasPrefix(body, "OggS"):
		err = b.readOgg(body)
	case firstMP3Frame(body) >= 0:
		err = b.readMP3(body[firstMP3Frame(body):])
	default:
		err = errors.New("it is not a WAV, FLAC, MP3 or Ogg file")
	}
	if err == nil && len(b.samples) == 0 {
		err = errors.New("it has no sound in it")
	}
	return &b.Clip, err
}

// withoutTag skips the ID3 tags that taggers put before any sort of file.
func withoutTag(data string) string {
	for len(data) > 10 && data[:3] == "ID3" {
		size := 10 + int(data[6]&127)<<21 + int(data[7]&127)<<14 + int(data[8]&127)<<7 + int(data[9]&127)
		if data[5]&0x10 != 0 { // it has a footer
			size += 10
		}
		data = data[min(size, len(data)):]
	}
	return data
}

// A builder makes a clip from frames, within the limits.
type builder struct {
	Clip
	ctx     context.Context
	weights [MaxChannels][2]float64 // of each channel, to the left and the right
	most    int                     // frames
}

// begin takes the number of frames, or 0 if that is not known.
func (b *builder) begin(rate, channels int, frames int64) error {
	switch {
	case rate < MinRate || rate > MaxRate:
		return fmt.Errorf("its rate is %d Hz, and a sound's must be from %d to %d", rate, MinRate, MaxRate)
	case channels < 1 || channels > MaxChannels:
		return fmt.Errorf("it has %d channels, and a sound may have from 1 to %d", channels, MaxChannels)
	}
	b.Clip = Clip{Rate: rate, Channels: channels}
	b.most = min(rate*int(MaxLength.Seconds()), maxSamples/b.stride())
	if frames > int64(b.most) {
		return b.tooLong()
	}
	b.weights, b.samples = foldDown(channels), make([]int16, 0, int(frames)*b.stride())
	return nil
}

func (b *builder) tooLong() error {
	return fmt.Errorf("it is longer than %v, which is the most for a sound at %d Hz", time.Duration(b.most/b.Rate)*time.Second, b.Rate)
}

// foldDown takes channels in the order of WAV and FLAC: left, right, centre, bass, and then pairs.
func foldDown(channels int) (weights [MaxChannels][2]float64) {
	const half = math.Sqrt2 / 2
	left, right, both := [2]float64{half, 0}, [2]float64{0, half}, [2]float64{half, half}
	more := [MaxChannels + 1][][2]float64{
		3: {both}, 4: {left, right}, 5: {both, left, right}, 6: {both, {}, left, right}, 7: {both, {}, {0.5, 0.5}, left, right}, 8: {both, {}, left, right, left, right},
	}[channels]
	copy(weights[:], append([][2]float64{{1, 0}, {0, 1}}, more...))
	sum := 0.0
	for _, w := range weights {
		sum += w[0]
	}
	for i, w := range weights {
		weights[i] = [2]float64{w[0] / sum, w[1] / sum}
	}
	return weights
}

// add takes a sample from -1 to 1 for each channel.
func (b *builder) add(frame []float64) error {
	if len(b.samples) == b.most*b.stride() {
		return b.tooLong()
	}
	for ear := range b.stride() {
		sum := 0.0
		for channel, x := range frame {
			sum += x * b.weights[channel][ear]
		}
		b.samples = append(b.samples, int16(min(max(math.RoundToEven(sum*32768), math.MinInt16), math.MaxInt16)))
	}
	if len(b.samples)%(1<<16) == 0 {
		return b.ctx.Err()
	}
	return nil
}
