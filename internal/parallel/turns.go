package parallel

import "context"

// Turns lets the jobs of [Workers] finish in order.
type Turns []chan struct{}

// NewTurns returns the turns of n jobs.
func NewTurns(n int) Turns {
	t := make(Turns, n+1)
	for i := range t {
		t[i] = make(chan struct{})
	}
	close(t[0])
	return t
}

// Take runs step once every earlier job has run its own, unless ctx ends first.
func (t Turns) Take(ctx context.Context, job int, step func() error) error {
	select {
	case <-t[job]:
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := step(); err != nil {
		return err
	}
	close(t[job+1])
	return nil
}
