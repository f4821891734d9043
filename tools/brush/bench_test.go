package brush

import (
	"fmt"
	"testing"

	"karst/world"
)

// ground returns rock below height 0, so many voxels long, under an empty sculpt layer.
func ground(length int32) Target {
	return on(rockWorld(world.Box{Min: world.Pos{-length / 2, -320, -320}, Max: world.Pos{length / 2, 320, 0}}).Push(world.Layer{}))
}

func benchDab(b *testing.B, name string, target Target, brush Brush) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			stroked(target, brush, world.Pos{5, 9, -1})
		}
	})
}

func BenchmarkWorldSize(b *testing.B) {
	for _, op := range []Op{Erase, Smooth} {
		for _, length := range []int32{640, 6400} {
			benchDab(b, fmt.Sprintf("%v/length=%d", op, length), ground(length), sized(op, 32))
		}
	}
}

func BenchmarkRadius(b *testing.B) {
	target := ground(640)
	for _, op := range []Op{Add, Erase} {
		for _, form := range []Form{Sphere, Rock} {
			for _, radius := range []int{32, 128, 256} {
				brush := sized(op, radius)
				brush.Form = form
				benchDab(b, fmt.Sprintf("%v/%v/radius=%d", op, form, radius), target, brush)
			}
		}
	}
}

// BenchmarkSmooth uses the narrowest blur, which is the twin's best case, and times only the twin's blur.
func BenchmarkSmooth(b *testing.B) {
	target, brush := ground(640), sized(Roughen, 32)
	target = on(stroked(target, brush, world.Pos{}).World())
	brush.Op, brush.Strength = Smooth, 0
	benchDab(b, "brush", target, brush)
	before := read(target.View.World, 48)
	b.Run("twin", func(b *testing.B) {
		for b.Loop() {
			s := twinStroke{before, before, target, brush, world.Pos{5, 9, -1}}
			s.smooth(1, smoothLevels, before.nearest)
		}
	})
}

func BenchmarkBoreFrame(b *testing.B) {
	bore, x := must(NewBore(ground(64000), DefaultTunnel())), 0.0
	for b.Loop() {
		x++
		must(bore.To(b.Context(), [3]float64{x, 0, -100}, [3]float64{1}, nil))
	}
}
