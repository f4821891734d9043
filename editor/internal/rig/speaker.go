package rig

import (
	"context"
	"sync"
	"time"

	"karst/sound/mix"
)

// A Speaker is a sound device that plays only when a test has it do so.
type Speaker struct {
	mu     sync.Mutex
	read   func([]float32)
	lost   chan error
	opened int
}

// Play is for the editor.
func (s *Speaker) Play(ctx context.Context, read func([]float32)) error {
	lost := make(chan error, 1)
	s.mu.Lock()
	s.read, s.lost = read, lost
	s.opened++
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.read = nil
	}()
	select {
	case <-ctx.Done():
		return nil
	case err := <-lost:
		return err
	}
}

// State returns whether it is playing, and how many times it has begun to.
func (s *Speaker) State() (playing bool, opened int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.read != nil, s.opened
}

// Take returns the samples of some time, left and right in turn. They are silence if it is not playing.
func (s *Speaker) Take(length time.Duration) []float32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	samples := make([]float32, 2*((length*mix.Rate+time.Second/2)/time.Second))
	if s.read != nil {
		s.read(samples)
	}
	return samples
}

// Lose has it fail, as when it is unplugged. It must be playing.
func (s *Speaker) Lose(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lost <- err
}
