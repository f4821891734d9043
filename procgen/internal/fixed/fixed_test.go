package fixed

import (
	"math"
	"testing"
)

func TestArithmeticMatchesFloats(t *testing.T) {
	for v := -800; v <= 800; v++ {
		radians := float64(v) * math.Pi / 180
		if math.Abs(float64(Sin(v))/One-math.Sin(radians)) > 0.002 || math.Abs(float64(Cos(v))/One-math.Cos(radians)) > 0.002 {
			t.Fatalf("at %d degrees: sine %d, cosine %d", v, Sin(v), Cos(v))
		}
		if got := FloorDiv(v, 7); got != int(math.Floor(float64(v)/7)) {
			t.Fatalf("FloorDiv(%d, 7) = %d", v, got)
		}
	}
	for root := 1; root < 1<<26; root += root/3 + 1 {
		if Sqrt(root*root) != root || Sqrt(root*root-1) != root-1 {
			t.Fatalf("the roots about %d squared are wrong", root)
		}
	}
}

func TestNoiseKeepsItsRangeAndSlope(t *testing.T) {
	const step = One / 64
	r, seed, sum, widest := Seed(1).Rand(), Seed(2), 0, 0
	for range 200_000 {
		x, y, z := r.Spread(1<<30)<<10, r.Spread(1<<30)<<10, r.Spread(1<<30)
		shaft := seed.Shaft(x, y)
		flat, deep := seed.Noise2(x, y), shaft.At(z)
		if max(Abs(flat), Abs(deep)) > One {
			t.Fatalf("at %d,%d,%d the noises are %d and %d", x, y, z, flat, deep)
		}
		if rise := max(Abs(seed.Noise2(x+step, y)-flat), Abs(seed.Noise2(x, y+step)-flat)); rise > MaxSlope2/64 {
			t.Fatalf("at %d,%d the slope is %d", x, y, rise*64)
		}
		sum, widest = sum+flat+deep, max(widest, min(flat, deep))
	}
	if Abs(sum/200_000) > One/100 || widest < One/2 {
		t.Errorf("the noises have a mean of %d and reach %d", sum/200_000, widest)
	}
}

func TestRangeIsEven(t *testing.T) {
	r, counts := Seed(0).Rand(), map[int]int{}
	for range 50_000 {
		counts[r.Spread(2)]++
	}
	for v := -2; v <= 2; v++ {
		if Abs(counts[v]-10_000) > 400 {
			t.Errorf("%d came up %d times in 50,000", v, counts[v])
		}
	}
}
