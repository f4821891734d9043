package rawheights

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func hills(side int, tall, phase float64) (heights []uint16) {
	for i := range side * side {
		heights = append(heights, uint16(tall*(0.5+0.5*math.Sin(phase+5*float64(i%side)/float64(side))*math.Cos(4*float64(i/side)/float64(side)))))
	}
	return heights
}

func file(order binary.ByteOrder, heights []uint16) string {
	data, _ := binary.Append(nil, order, heights) // words cannot fail
	return string(data)
}

func TestHillsComeBackInEitherOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 100 {
		want := hills(33+random.IntN(100), 1000+64000*random.Float64(), 7*random.Float64())
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			if !slices.Equal(Read(file(order, want)), want) {
				t.Fatalf("round %d in %v", round, order)
			}
		}
	}
}

func TestHeightsOfOneByteKeepTheUsualOrder(t *testing.T) {
	for _, shift := range []int{0, 8} {
		want := hills(40, 255, 0)
		for i := range want {
			want[i] <<= shift
		}
		if !slices.Equal(Read(file(binary.LittleEndian, want)), want) {
			t.Errorf("those shifted by %d were turned round", shift)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(file(binary.BigEndian, hills(4, 9000, 0)))
	f.Fuzz(func(t *testing.T, data string) {
		if Side(len(data)) > 0 {
			if got := Read(data); file(binary.LittleEndian, got) != data && file(binary.BigEndian, got) != data {
				t.Errorf("it gives %v", got)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, side := range []int{1000, 3162} {
		data := file(binary.LittleEndian, hills(side, 60000, 0))
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			for b.Loop() {
				Read(data)
			}
		})
	}
}
