package world

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestDifferencesGiveBackThePackedBytes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	s := Sculpt{}.Apply(Edit{Shape: Cube(Pos{}, 2), Material: 1})
	last, whole, differences := &StoredPatch{Data: s.Packed(Pos{})}, 0, 0
	for range 300 {
		dab := Sphere{Centre: Pos{r.Int32N(64), r.Int32N(64), r.Int32N(64)}, Radius: 1 + 3*r.Float64()}
		s = s.Apply(Edit{Op: Op(r.IntN(3)), Shape: dab, Material: MaterialID(1 + r.IntN(5))})
		next, err := DifferenceFrom(last, s.Packed(Pos{}))
		if err != nil {
			t.Fatal(err)
		}
		back, key := Sculpt{}.WithStored(Pos{}, next), ChunkKey{}
		if !bytes.Equal(back.Packed(Pos{}), s.Packed(Pos{})) || !back.Patch(key).Equal(s.Patch(key)) || back.node(key).hash() != s.node(key).hash() {
			t.Fatal("the patch, its bytes or its fingerprint differ")
		}
		last, whole, differences = next, whole+len(s.Packed(Pos{})), differences+len(next.Data)
	}
	if differences > whole/10 {
		t.Errorf("the differences take %d bytes, and the patches %d", differences, whole)
	}
	for range 500 {
		broken := StoredPatch{Base: &StoredPatch{Data: s.Packed(Pos{})}, Data: slices.Clone(last.Data[:1+r.IntN(len(last.Data))])}
		broken.Data[r.IntN(len(broken.Data))] = byte(r.IntN(256))
		if packed, err := broken.Packed(); (err == nil) == (packed == nil) {
			t.Fatalf("%d bytes, and the error %v", len(packed), err)
		}
	}
}
