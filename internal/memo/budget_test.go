package memo

import "testing"

func TestABudgetBoundsTheEntriesHeld(t *testing.T) {
	const slots = 64
	table, owner := NewTable[int, int](slots), NewOwner()
	defer SetBudget(fullTableBytes)
	for bytes, want := range map[int64]int{fullTableBytes: slots, fullTableBytes / 4: slots / 4, 1: slots / 8} {
		Forget()
		SetBudget(bytes)
		most := 0
		for key := range 3 * slots {
			table.Keep(owner, key, key, &key)
			held := 0
			for k := range key + 1 {
				if table.Find(owner, k, k) != nil {
					held++
				}
			}
			most = max(most, held)
		}
		if most < want || most > want+1 {
			t.Errorf("with %d bytes it held %d entries, want %d", bytes, most, want)
		}
	}
}
