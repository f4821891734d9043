package world

import (
	"slices"
	"testing"
)

func TestWithChunkOfSharesOneChunk(t *testing.T) {
	from := Sculpt{}.Apply(Edit{Add, Box{Pos{60, 0, 0}, Pos{70, 4, 4}}, 3})
	s := Sculpt{}.WithChunkOf(Pos{1, 0, 0}, from)
	if changed := slices.Collect(s.ChangedSince(from)); !slices.Equal(changed, []Pos{{}}) {
		t.Errorf("they differ at %v, want only the chunk that was not taken", changed)
	}
	if !s.WithChunkOf(Pos{1, 0, 0}, Sculpt{}).Empty() {
		t.Error("taking an untouched chunk left a patch")
	}
}
