package memo

import "testing"

func TestAnEntryIsOnlyEverItsOwnersForItsKey(t *testing.T) {
	table, a, b, value := NewTable[string, int](1), NewOwner(), NewOwner(), new(int)
	if table.Keep(a, -5, "oak", value); table.Find(a, -5, "oak") != value || table.Find(b, -5, "oak") != nil || table.Find(a, -5, "birch") != nil {
		t.Error("the one slot was not told apart")
	}
	if table.Keep(b, 3, "oak", new(int)); table.Find(a, -5, "oak") != nil {
		t.Error("one slot holds two entries")
	}
	if Forget(); table.Find(b, 3, "oak") != nil {
		t.Error("an entry outlived Forget")
	}
}
