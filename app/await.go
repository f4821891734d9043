package app

import (
	"context"

	"karst/internal/crash"
)

// await waits for a project to open, which runs its scripts and cannot be broken off. So that
// a runaway can still be interrupted, the work is then left to end with the program.
func await[T any](ctx context.Context, open func() (T, error)) (none T, _ error) {
	var result T
	done := make(chan error, 1)
	crash.Go(func() {
		var err error
		result, err = open()
		done <- err
	})
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
