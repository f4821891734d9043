package sky

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
)

func towards(azimuth, elevation float64) mgl64.Vec3 {
	return mgl64.SphericalToCartesian(1, mgl64.DegToRad(90-elevation), mgl64.DegToRad(90-azimuth))
}

func degreesApart(a, b mgl64.Vec3) float64 { return mgl64.RadToDeg(math.Acos(min(a.Dot(b), 1))) }

// bySpencer is the sun by Spencer's Fourier series and the spherical triangle, which share nothing with Locate.
func bySpencer(day, hour, latitude float64) mgl64.Vec3 {
	g := 2 * math.Pi * (day - 1 + (hour-12)/24) / 365
	sinD, cosD := math.Sincos(0.006918 - 0.399912*math.Cos(g) + 0.070257*math.Sin(g) - 0.006758*math.Cos(2*g) + 0.000907*math.Sin(2*g) - 0.002697*math.Cos(3*g) + 0.00148*math.Sin(3*g))
	sinH, cosH := math.Sincos(mgl64.DegToRad(15 * (hour - 12)))
	sinL, cosL := math.Sincos(mgl64.DegToRad(latitude))
	return mgl64.Vec3{-cosD * sinH, cosL*sinD - sinL*cosD*cosH, sinL*sinD + cosL*cosD*cosH}
}

func TestTheSunKeepsToTheAlmanac(t *testing.T) {
	o, worst := look.Default().Outdoors, 0.0
	for o.Sky.Day = 1; o.Sky.Day <= 365; o.Sky.Day += 7 {
		for o.Sky.Latitude = -90; o.Sky.Latitude <= 90; o.Sky.Latitude += 15 {
			for o.Sky.Hour = 0; o.Sky.Hour <= 24; o.Sky.Hour += 1.5 {
				worst = max(worst, degreesApart(Locate(&o).Sun, bySpencer(o.Sky.Day, o.Sky.Hour, o.Sky.Latitude)))
			}
		}
	}
	// The worked example of NREL's Solar Position Algorithm: Golden, Colorado, on 17 October 2003, at an hour angle of 11.106 degrees.
	o.Sky.Day, o.Sky.Latitude, o.Sky.Hour = 290, 39.742476, 12+11.1059/15
	golden := degreesApart(Locate(&o).Sun, towards(194.34024, 90-50.11162))
	if t.Logf("%.2f degrees from the series at worst, %.2f from the example", worst, golden); worst > 0.6 || golden > 0.2 {
		t.Fail()
	}
}

func TestASunByHandKeepsTheMoonsPhase(t *testing.T) {
	o := look.Default().Outdoors
	o.Sun.Manual, o.Sun.Azimuth, o.Sun.Elevation, o.Night.Phase, o.Sky.Day = true, 250, -20, 0.25, 172
	if p := Locate(&o); degreesApart(p.Sun, towards(250, -20)) > 1e-3 || math.Abs(degreesApart(p.Sun, p.Moon)-90) > 1e-3 {
		t.Fatalf("got %+v", p)
	}
}

func TestADayHasNoJumpAndNoDark(t *testing.T) {
	for _, c := range []struct{ phase, cover, latitude float64 }{{0.5, 0, 0}, {0, 0, 40}, {0.25, 1, 40}} {
		o := look.Default().Outdoors
		o.Night.Phase, o.Clouds.Cover, o.Sky.Latitude = c.phase, c.cover, c.latitude
		var l Light
		var last [5]float64
		worst, least := 0.0, math.Inf(1)
		for minute := 0; minute <= 24*60; minute++ {
			o.Sky.Hour = float64(minute) / 60
			if math.Abs(Locate(&o).Sun[2]) > 0.25 && minute%30 != 0 {
				last = [5]float64{}
				continue
			}
			l.Update(&o, nil)
			// Walls feel the change from sun to moon most.
			for i, normal := range []mgl64.Vec3{{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}} {
				light := math.Pi*Luminance(l.Mean) + Luminance(l.Beam.Light)*max(normal.Dot(l.Beam.Dir), 0)
				if last[i] > 0 {
					worst = max(worst, math.Abs(math.Log2(light/last[i])))
				}
				last[i], least = light, min(least, light)
			}
		}
		if t.Logf("%+v: at most %.2f stops in a minute, and at least %.2g", c, worst, least); !(worst < 0.35 && least > 1e-3) {
			t.Fail()
		}
	}
}

func TestCloudsCoverTheShareAskedFor(t *testing.T) {
	above := 0
	for _, word := range CloudShapes()[:mapEdge*mapEdge] {
		if float64(word&255)/255 > 1-0.3 {
			above++
		}
	}
	if share := float64(above) / (mapEdge * mapEdge); math.Abs(share-0.3) > 0.005 {
		t.Fatalf("a cover of 0.3 is %g of the map", share)
	}
}

// hdr is a grey panorama of radiance 0.5 with one pixel of 2^14, in runs.
func hdr(width, sunX, sunY int) []byte {
	file := fmt.Appendf(nil, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", width/2, width)
	for y := range width / 2 {
		file = append(file, 2, 2, byte(width>>8), byte(width))
		for channel := range 4 {
			for x := 0; x < width; x += 4 {
				if channel == 3 && y == sunY && x == sunX {
					file = append(file, 4, 143, 128, 128, 128)
				} else {
					file = append(file, 128+4, 128)
				}
			}
		}
	}
	return file
}

func TestAPanoramasSunIsTakenOut(t *testing.T) {
	// A quarter turn right of the middle is east, and a sixth of the way down is 60 degrees up.
	p, err := ReadPanorama(bytes.NewReader(hdr(360, 268, 30)))
	if err != nil {
		t.Fatal(err)
	}
	want := math.Exp2(14) * (math.Pi * math.Pi / (180 * 180)) * math.Cos(mgl64.DegToRad(59.5))
	if degreesApart(p.sun, towards(88.5, 59.5)) > 0.01 || math.Abs(p.sunLight[1]/want-1) > 0.01 {
		t.Errorf("the sun is %v at %v, want %g", p.sunLight, p.sun, want)
	}
	for row := range Rows {
		for column := range Columns {
			if got := p.table.at(row, column)[0]; !(got > 0.499 && got < 0.8) {
				t.Fatalf("the table has %g at %d, %d", got, row, column)
			}
		}
	}
	for _, width := range []int{8, 360} {
		if p, _ := ReadPanorama(bytes.NewReader(hdr(width, -1, -1))); p.sunLight != (rgb{}) || !(math.Abs(p.table.Mean()[0]-0.5) < 1e-4) {
			t.Errorf("an even sky has a sun of %v and a mean of %v", p.sunLight, p.table.Mean())
		}
	}
}

func TestBadPanoramasAreNamed(t *testing.T) {
	good := string(hdr(16, 0, 0))
	for file, want := range map[string]string{
		"\x89PNG":                                        "not a Radiance",
		"#?RADIANCE\n":                                   "no end",
		"#?RADIANCE\n\n-Y 100 +X 100\n":                  "twice as wide",
		"#?RADIANCE\n\n-Y 50000 +X 100000\n":             "at most 16384",
		"#?RADIANCE\n\n+Y 8 +X 16\n":                     "-Y height",
		strings.Replace(good, "rgbe", "xyze", 1):         "only 32-bit_rle_rgbe",
		strings.Replace(good, "\x84", "\xff", 1):         "row 1: a run of pixels is damaged",
		strings.Replace(good, "\x00\x10", "\x00\x11", 1): "not as wide",
		good[:len(good)-3]:                               "cut short at row 8 of 8",
	} {
		if _, err := ReadPanorama(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", file, err, want)
		}
	}
}

func BenchmarkUpdate(b *testing.B) {
	for _, hour := range []float64{10, 22} {
		b.Run(fmt.Sprint(hour, "h"), func(b *testing.B) {
			o, l := look.Default().Outdoors, new(Light)
			for o.Sky.Hour = hour; b.Loop(); {
				l.Update(&o, nil)
			}
		})
	}
}

func TestTheGroundsColourTintsWhatIsBelowTheAtmosphere(t *testing.T) {
	o := look.Default().Outdoors
	var plain, red Light
	o.Sky.Kind = look.AtmosphereSky
	plain.Update(&o, nil)
	o.Sky.Ground[1], o.Sky.Ground[2] = 0, 0
	red.Update(&o, nil)
	if was, is := plain.Tables[Clear].at(0, 0), red.Tables[Clear].at(0, 0); is[0] != was[0] || is[1] > was[1]/20 || red.Mean != plain.Mean {
		t.Errorf("straight down was %v and is %v, and the sky's light went from %v to %v", was, is, plain.Mean, red.Mean)
	}
}
