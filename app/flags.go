package app

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"karst/world"
)

// point is X,Y,Z in voxels.
type point [3]float64

func (p *point) UnmarshalText(text []byte) error {
	parts := strings.Split(string(text), ",")
	for axis := range p {
		var err error
		if len(parts) == len(p) {
			p[axis], err = strconv.ParseFloat(strings.TrimSpace(parts[axis]), 64)
		}
		if len(parts) != len(p) || err != nil {
			return fmt.Errorf("%q should be three numbers, as in 10,-20,5", text)
		}
		if !(math.Abs(p[axis]) <= world.Limit) {
			return fmt.Errorf("%q is more than %d voxels from the origin", text, world.Limit)
		}
	}
	return nil
}

// voxel is a point of whole numbers.
type voxel world.Pos

func (v *voxel) UnmarshalText(text []byte) error {
	var p point
	if err := p.UnmarshalText(text); err != nil {
		return err
	}
	for axis, c := range p {
		if v[axis] = int32(c); c != math.Trunc(c) {
			return fmt.Errorf("%q should be whole numbers", text)
		}
	}
	return nil
}

// region is X0,Y0,Z0:X1,Y1,Z1, the far corner excluded.
type region world.Box

func (r *region) UnmarshalText(text []byte) error {
	near, far, ok := strings.Cut(string(text), ":")
	if !ok {
		return fmt.Errorf("%q should be two corners, as in 0,0,0:64,64,32", text)
	}
	if err := (*voxel)(&r.Min).UnmarshalText([]byte(near)); err != nil {
		return err
	}
	if err := (*voxel)(&r.Max).UnmarshalText([]byte(far)); err != nil {
		return err
	}
	if world.Box(*r).Empty() {
		return fmt.Errorf("%q holds no voxel: the far corner is excluded, so it must be greater on every axis", text)
	}
	return nil
}

// pictureSize is WxH in pixels.
type pictureSize struct{ width, height int }

// maxSide is above what any device takes, and keeps products of sides in range.
const maxSide = 1 << 16

func (s *pictureSize) UnmarshalText(text []byte) error {
	w, h, _ := strings.Cut(strings.ToLower(string(text)), "x")
	s.width, _ = strconv.Atoi(w)
	s.height, _ = strconv.Atoi(h)
	if min(s.width, s.height) < 1 || max(s.width, s.height) > maxSide {
		return fmt.Errorf("%q should be a width and a height from 1 to %d, as in 1920x1080", text, maxSide)
	}
	return nil
}

// byteSize is a number with MB or GB after it, in powers of two.
type byteSize int64

func (b *byteSize) UnmarshalText(text []byte) error {
	upper := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(string(text))), "B"), "I")
	for suffix, unit := range map[string]float64{"M": 1 << 20, "G": 1 << 30} {
		if number, ok := strings.CutSuffix(upper, suffix); ok {
			if n, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil && n*unit >= 1<<20 && n*unit < 1<<50 {
				*b = byteSize(n * unit)
				return nil
			}
		}
	}
	return fmt.Errorf("%q should be a size of at least 1MB, as in 512MB or 1.5GB", text)
}

var bareFlag, negative = regexp.MustCompile(`^--[^=]+$`), regexp.MustCompile(`^-\.?\d`)

// withNegativesJoined turns --at -5,0,0 into --at=-5,0,0, as the parser would take the value for a flag. Its own
// option for that would also take a real flag for the value that was left out before it.
func withNegativesJoined(args []string) (joined []string) {
	for i, arg := range args {
		switch {
		case arg == "--":
			return append(joined, args[i:]...)
		case i > 0 && bareFlag.MatchString(args[i-1]) && negative.MatchString(arg):
			joined[len(joined)-1] += "=" + arg
		default:
			joined = append(joined, arg)
		}
	}
	return joined
}
