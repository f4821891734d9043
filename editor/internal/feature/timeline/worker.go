package timeline

import (
	"context"
	"time"

	"karst/internal/crash"
)

// A worker does one thing at a time in the background, and is too quiet for a job.
type worker struct{ work *work }

type work struct {
	cancel context.CancelFunc
	done   chan func() error // what to do with its result
}

func (r *worker) stop() {
	if r.work != nil {
		r.work.cancel()
		r.work = nil
	}
}

// start does nothing while other work is under way.
func (r *worker) start(wake func(), task func(context.Context) (then func() error)) {
	if r.work != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	w := &work{cancel, make(chan func() error, 1)}
	r.work = w
	crash.Go(func() {
		if w.done <- task(ctx); ctx.Err() == nil {
			wake()
		}
	})
}

// collect takes the result of the work, if that is done within patience.
func (r *worker) collect(patience time.Duration) error {
	if r.work == nil || patience == 0 && len(r.work.done) == 0 {
		return nil
	}
	select {
	case then := <-r.work.done:
		r.stop()
		return then()
	case <-time.After(max(patience, time.Millisecond)):
		return nil
	}
}
