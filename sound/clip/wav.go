package clip

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// little reads a whole number of any width, lowest byte first.
func little(bytes string) (n uint64) {
	for i := range len(bytes) {
		n |= uint64(bytes[i]) << (8 * i)
	}
	return n
}

// The encodings of a WAV file.
const (
	wavWhole      = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
)

// wavChunks returns the two that matter.
func wavChunks(file string) (format, data string, err error) {
	// A program that writes to a pipe cannot go back to give the size, and an RF64 file has it elsewhere.
	const unknownFrom = 0x7fff0000
	size64 := uint64(math.MaxUint64)
	for rest := file[12:]; len(rest) >= 8; {
		id, size := rest[:4], little(rest[4:8])
		rest = rest[8:]
		left := uint64(len(rest))
		switch {
		case id == "data" && (size >= unknownFrom || size == 0 && little(file[4:8])+8 != uint64(len(file))):
			size = min(left, size64)
		case id == "data" && size > left:
			return "", "", fmt.Errorf("it is cut short: it should have %d bytes of sound, and has %d", size, left)
		}
		body := rest[:min(size, left)]
		switch {
		case id == "fmt ":
			format = body
		case id == "data":
			data = body
		case id == "ds64" && len(body) >= 16:
			size64 = little(body[8:16])
		}
		if rest = rest[len(body):]; size%2 == 1 && padded(rest) {
			rest = rest[1:]
		}
	}
	if len(format) < 16 {
		return "", "", errors.New("it is damaged: it does not say how its sound is stored")
	}
	return format, data, nil
}

// padded reports whether what follows a chunk of an odd size begins with the byte that evens it, which some programs leave out.
func padded(rest string) bool {
	return rest != "" && (rest[0] <= ' ' || rest[0] > '~' || strings.HasPrefix(rest[1:], "data") || strings.HasPrefix(rest[1:], "fmt "))
}

func (b *builder) readWAV(file string) error {
	if file[:4] == "RIFX" {
		return b.convert(file, "wav", "a big-endian WAV file")
	}
	format, data, err := wavChunks(file)
	if err != nil {
		return err
	}
	encoding, channels, rate, width := little(format[:2]), int(little(format[2:4])), int(little(format[4:8])), int(little(format[14:16])+7)/8
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = little(format[24:26])
	}
	if aligned := int(little(format[12:14])); channels > 0 && aligned%channels == 0 && aligned/channels > width {
		width = aligned / channels // as for 24 bits in 32
	}
	sample := wavSample(encoding, width)
	if sample == nil {
		return b.convert(file, "wav", "a compressed WAV file")
	}
	frames := len(data) / max(width*channels, 1)
	if err := b.begin(rate, channels, int64(frames)); err != nil {
		return err
	}
	peak := 1.0 // floats may go over, and are turned down whole so that they do not clip
	for at := 0; encoding == wavFloat && at+width <= len(data); at += width {
		peak = max(peak, math.Abs(sample(data[at:at+width])))
	}
	frame := make([]float64, channels)
	for range frames {
		for i := range frame {
			frame[i], data = sample(data[:width])/peak, data[width:]
		}
		if err := b.add(frame); err != nil {
			return err
		}
	}
	return nil
}

// wavSample returns what reads a sample of so many bytes, or nil if the encoding is no plain one.
func wavSample(encoding uint64, width int) func(string) float64 {
	finite := func(x float64) float64 {
		if math.Abs(x) < math.MaxFloat32 {
			return x
		}
		return 0
	}
	switch {
	case encoding == wavWhole && width == 1:
		return func(s string) float64 { return (float64(s[0]) - 128) / 128 }
	case encoding == wavWhole && width >= 2 && width <= 8:
		return func(s string) float64 { return float64(int64(little(s)<<(64-8*width))) / (1 << 63) }
	case encoding == wavFloat && width == 4:
		return func(s string) float64 { return finite(float64(math.Float32frombits(uint32(little(s))))) }
	case encoding == wavFloat && width == 8:
		return func(s string) float64 { return finite(math.Float64frombits(little(s))) }
	}
	return nil
}
