package projects

import (
	"context"
	"testing"

	"karst/internal/fusetest"
)

func TestACancelledSaveLeavesTheLastOneAndCanBeRepeated(t *testing.T) {
	before := dug(1)
	p := written(t, before)
	session, state := p.open(t)
	state = digs(state, 1, 2)
	for asks := int64(0); ; asks += 1 + asks/2 {
		err := session.SaveContext(fusetest.NewFuse(t, asks), state).Wait()
		if err == nil && asks > 3 {
			break
		}
		wantError(t, err, context.Canceled)
		p.holds(t, before)
	}
	ok(t, session.Close())
	p.holds(t, state)
}
