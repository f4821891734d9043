package parallel

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func withCores(t *testing.T, test func()) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		test()
	}
}

func TestEveryJobRunsOnce(t *testing.T) {
	withCores(t, func() {
		for _, n := range []int{0, 1, 1000} {
			runs := make([]int, n)
			var shares []float64
			Each(t.Context(), n, func(done float64) { shares = append(shares, done) }, func(i int) { runs[i] += i + 1 })
			for i, twice := range Map(runs, func(v int) int { return 2 * v }) {
				if twice != 2*(i+1) || shares[i] != float64(i+1)/float64(n) {
					t.Fatalf("job %d of %d gave %d at a share of %v", i, n, twice, shares[i])
				}
			}
		}
	})
}

func TestTurnsKeepTheOrderUntilAJobFails(t *testing.T) {
	withCores(t, func() {
		failure, turns := errors.New("job 4"), NewTurns(1000)
		var order []int
		err := Workers(t.Context(), 1000, func() func(context.Context, int) error {
			return func(ctx context.Context, job int) error {
				return turns.Take(ctx, job, func() error {
					if job == 4 {
						return failure
					}
					order = append(order, job)
					return nil
				})
			}
		})
		if !errors.Is(err, failure) || !slices.Equal(order, []int{0, 1, 2, 3}) {
			t.Errorf("the jobs ran as %v and gave %v", order, err)
		}
	})
}

func TestAnEndlessStreamEndsWhenCancelled(t *testing.T) {
	withCores(t, func() {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var visits atomic.Int64
		endless := func(yield func(int) bool) {
			for yield(0) {
			}
		}
		err := Stream(ctx, endless, func(int) error {
			if visits.Add(1) >= 100 {
				cancel()
			}
			return nil
		})
		if n := visits.Load(); !errors.Is(err, context.Canceled) || n < 100 || n > 104 {
			t.Errorf("%d visits ended with %v", n, err)
		}
	})
}
