// Package soundtest measures recordings for tests. It shares no filter with what it judges.
package soundtest

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"math/cmplx"
	"os"
	"path/filepath"
	"testing"
)

// Rate is the samples a second of all that is measured.
const Rate = 48000

// Ear returns the left of a stereo recording for 0, and the right for 1.
func Ear(stereo []float32, ear int) []float64 {
	mono := make([]float64, len(stereo)/2)
	for i := range mono {
		mono[i] = float64(stereo[2*i+ear])
	}
	return mono
}

// Render returns the middle of up to some seconds of a source.
func Render(fill func(middle, side []float64) bool, seconds float64) (all []float64) {
	for more := true; more && len(all) < int(seconds*Rate); {
		var middle, side [120]float64
		more = fill(middle[:], side[:])
		all = append(all, middle[:]...)
	}
	return all
}

// Peak returns the largest sample, either way.
func Peak(samples []float64) (peak float64) {
	for _, x := range samples {
		peak = max(peak, math.Abs(x))
	}
	return peak
}

// Level returns the mean power, in decibels from that of samples which are all 1.
func Level(samples []float64) float64 {
	sum := 1e-30
	for _, x := range samples {
		sum += x * x
	}
	return 10 * math.Log10(sum/float64(len(samples)))
}

// Click returns the size of the largest jump in a recording that has nothing of its own near the top of its spectrum.
// It is the 48th difference, which leaves 15 kHz 77 dB weaker than 24 kHz, scaled so that a step gives its height.
func Click(samples []float64) float64 {
	const order, ofAStep = 48, 16123801841550 // the largest of the binomial coefficients of 47
	d := append([]float64(nil), samples...)
	for range order {
		for i := range len(d) - 1 {
			d[i] = d[i+1] - d[i]
		}
		d = d[:len(d)-1]
	}
	return Peak(d) / ofAStep
}

// fourier transforms in place.
func fourier(x *[Window]complex128) {
	for i := range x {
		if j := int(bits.Reverse(uint(i)) >> bits.LeadingZeros(Window-1)); i < j {
			x[i], x[j] = x[j], x[i]
		}
	}
	for half := 1; half < Window; half *= 2 {
		turn, step := complex(1, 0), cmplx.Rect(1, -math.Pi/float64(half))
		for first := range half {
			for i := first; i < Window; i += 2 * half {
				odd := turn * x[i+half]
				x[i], x[i+half] = x[i]+odd, x[i]-odd
			}
			turn *= step
		}
	}
}

// Window is the samples that [Energies] takes at a time, and Hop those from one window to the next.
const (
	Window = 1024
	Hop    = 512
)

// Energies returns that between two frequencies in each window of a recording. They add up to about the sum of its squares there.
func Energies(samples []float64, low, high float64) (all []float64) {
	var shape [Window]float64
	for i := range shape {
		shape[i] = (1 - math.Cos(2*math.Pi*(float64(i)+0.5)/Window)) / math.Sqrt(3)
	}
	for start := -Hop; start < len(samples); start += Hop {
		var x [Window]complex128
		for i := max(0, -start); i < min(Window, len(samples)-start); i++ {
			x[i] = complex(samples[start+i]*shape[i], 0)
		}
		fourier(&x)
		sum := 0.0
		for bin, c := range x[:Window/2] {
			if hertz := float64(bin) * Rate / Window; hertz >= low && hertz < high {
				sum += 2 * (real(c)*real(c) + imag(c)*imag(c)) / Window
			}
		}
		all = append(all, sum)
	}
	return all
}

// Energy returns all that is between two frequencies, in decibels.
func Energy(samples []float64, low, high float64) float64 {
	sum := 1e-30
	for _, e := range Energies(samples, low, high) {
		sum += e
	}
	return 10 * math.Log10(sum)
}

// Decay returns the seconds in which a sound dies away by 60 dB about a frequency. It is Schroeder's backward integral, from 5 to 25 dB down.
func Decay(samples []float64, hertz float64) float64 {
	left := Energies(samples, hertz/1.25, hertz*1.25)
	left = left[:len(left)-2] // where the recording is cut off, any other sound in it spills into the band
	for i := len(left) - 2; i >= 0; i-- {
		left[i] += left[i+1]
	}
	var n, x, y, xx, xy float64
	for i, e := range left {
		if down, at := 10*math.Log10(e/left[0]), float64(i)*Hop/Rate; down <= -5 && down >= -25 {
			n, x, y, xx, xy = n+1, x+at, y+down, xx+at*at, xy+at*down
		}
	}
	return -60 * (n*xx - x*x) / (n*xy - x*y)
}

// WAV returns a file of floats, whose samples take the channels in turn.
func WAV(rate, channels int, samples []float32) []byte {
	var file bytes.Buffer
	for _, part := range []any{
		[]byte("RIFF"), uint32(36 + 4*len(samples)), []byte("WAVEfmt "), uint32(16), uint16(3), uint16(channels), uint32(rate), uint32(4 * rate * channels),
		uint16(4 * channels), uint16(32), []byte("data"), uint32(4 * len(samples)), samples,
	} {
		_ = binary.Write(&file, binary.LittleEndian, part) // a buffer takes anything
	}
	return file.Bytes()
}

// Sine returns a mono WAV file of a note.
func Sine(rate int, hertz, peak, seconds float64) []byte {
	samples := make([]float32, int(seconds*float64(rate)))
	for i := range samples {
		samples[i] = float32(peak * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return WAV(rate, 1, samples)
}

// Keep saves a recording to be listened to, if KARST_TEST_SOUNDS names a folder.
func Keep(t testing.TB, name string, channels int, samples []float32) {
	if folder := os.Getenv("KARST_TEST_SOUNDS"); folder != "" {
		if err := os.WriteFile(filepath.Join(folder, name+".wav"), WAV(Rate, channels, samples), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
