package world_test

import (
	"math"
	"testing"

	"karst/world"
)

// The chromaticities are CIE 1931 xy of the Planckian locus. 2856 K is illuminant A.
func TestKelvinHasTheChromaticityOfABlackBody(t *testing.T) {
	for kelvin, want := range map[float64][2]float64{2000: {0.5267, 0.4133}, 2856: {0.4476, 0.4074}, 4000: {0.3805, 0.3768}, 5000: {0.3451, 0.3516}, 6500: {0.3135, 0.3237}, 10000: {0.2807, 0.2884}} {
		colour := world.KelvinColour(kelvin)
		c := world.Material{Colour: colour}.Linear()
		x, y, z := 0.4124*c[0]+0.3576*c[1]+0.1805*c[2], 0.2126*c[0]+0.7152*c[1]+0.0722*c[2], 0.0193*c[0]+0.1192*c[1]+0.9505*c[2]
		if off := math.Hypot(float64(x/(x+y+z))-want[0], float64(y/(x+y+z))-want[1]); off > 0.002 || max(colour[0], colour[1], colour[2]) != 255 {
			t.Errorf("%g K is %v, which is %.4f from %v", kelvin, colour, off, want)
		}
	}
}

func TestFlickerKeepsToItsAmountAndSpeed(t *testing.T) {
	const lateInTheYear, samples = 3e7, 20_000
	for kind, wantMean := range map[world.FlickerKind]float64{world.Torch: 1, world.Candle: 1, world.FaultyTube: 0.92} {
		l := world.Lamp{Power: 1, Radius: 2, Flicker: world.Flicker{Kind: kind, Amount: 0.6, Speed: 1, Seed: 7}}
		quick, other := l, l
		quick.Flicker.Speed, other.Flicker.Seed = 2, 8
		var mean, variance, together float64
		for i := range samples {
			at := lateInTheYear + float64(i)/16
			now := l.When(at)
			if math.Abs(float64(now.Power)-1) > 0.6001 || math.Hypot(math.Hypot(now.At[0], now.At[1]), now.At[2]) > 0.6 || quick.When(at/2).Power != now.Power {
				t.Fatalf("flicker %d at %v is %+v", kind, at, now)
			}
			change := float64(now.Power) - wantMean
			mean, variance, together = mean+float64(now.Power)/samples, variance+change*change/samples, together+change*(float64(other.When(at).Power)-wantMean)/samples
		}
		if math.Abs(mean-wantMean) > 0.02 || math.Sqrt(variance) < 0.08 || math.Abs(together/variance) > 0.1 {
			t.Errorf("flicker %d: mean %.3f, deviation %.3f, correlation with another lamp %.3f", kind, mean, math.Sqrt(variance), together/variance)
		}
	}
}

func TestTheSpotThatStandsForAnAreaGivesAsMuchLight(t *testing.T) {
	for _, spread := range []float32{10, 90, 180} {
		spot := world.Lamp{Power: 3, Area: world.Area{Shape: world.Disc, Width: 4, Height: 4, Spread: spread}}.AsSpot()
		const steps = 1000
		half, flux := float64(spot.Cone)*math.Pi/360, 0.0
		for i := range steps {
			angle := (float64(i) + 0.5) / steps * half
			inside := (math.Cos(angle) - math.Cos(half)) / (1 - math.Cos(half))
			flux += float64(spot.Power) * inside * inside * (3 - 2*inside) * 2 * math.Pi * math.Sin(angle) * half / steps
		}
		if math.Abs(flux/(3*math.Pi)-1) > 0.001 {
			t.Errorf("at a spread of %g the spot gives %g", spread, flux)
		}
	}
}
