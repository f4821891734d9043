// Package fusetest cancels work at a chosen point, with no clock.
package fusetest

import (
	"context"
	"sync/atomic"
	"testing"
)

// A Fuse is a context that is cancelled once Err has been asked so many times.
type Fuse struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int64
}

// NewFuse returns one that lasts for some asks.
func NewFuse(t testing.TB, asks int64) *Fuse {
	f := new(Fuse)
	f.Context, f.cancel = context.WithCancel(t.Context())
	t.Cleanup(f.cancel)
	f.left.Store(asks)
	return f
}

// Err counts the ask.
func (f *Fuse) Err() error {
	if f.left.Add(-1) < 0 {
		f.cancel()
	}
	return f.Context.Err()
}

// Left returns the asks that remain. Below zero, it counts those that came too late.
func (f *Fuse) Left() int64 { return f.left.Load() }
