package acoustics

import (
	"encoding/binary"
	"math"
)

// WAV returns the response as a file of 24 bits, whose peak is 1 dB below the most, and the gain by which it was brought there.
func (r *Response) WAV() (file []byte, gain float64) {
	const (
		width, integers = 3, 1 // bytes of a sample, and the code of their format
		headroom        = 0.891
	)
	peak := 0.0
	for _, channel := range r.Channels {
		for _, x := range channel {
			peak = max(peak, math.Abs(x))
		}
	}
	if gain = 1; peak > 0 {
		gain = headroom / peak
	}
	frames, frame := len(r.Channels[0])&^1, width*len(r.Channels) // an even number, as a chunk has of bytes
	le := binary.LittleEndian
	file = append(le.AppendUint32([]byte("RIFF"), uint32(36+frames*frame)), "WAVEfmt "...)
	file = le.AppendUint16(le.AppendUint16(le.AppendUint32(file, 16), integers), uint16(len(r.Channels)))
	file = le.AppendUint16(le.AppendUint16(le.AppendUint32(le.AppendUint32(file, Rate), uint32(Rate*frame)), uint16(frame)), 8*width)
	file = le.AppendUint32(append(file, "data"...), uint32(frames*frame))
	for i := range frames {
		for _, channel := range r.Channels {
			n := int32(math.Round(channel[i] * gain * (1 << 23)))
			file = append(file, byte(n), byte(n>>8), byte(n>>16))
		}
	}
	return file, gain
}
