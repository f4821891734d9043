package clip

import (
	"context"
	"sync"
	"time"

	"karst/internal/crash"
	"karst/scene/property"
)

// keptBytes is the memory past which a library lets go of the clips that are not being asked for.
const keptBytes = 256 << 20

// A Library decodes files in the background, a few at a time, and keeps those that were last asked for. Any goroutine may use it.
type Library struct {
	ctx     context.Context
	stop    context.CancelFunc
	wake    func()
	work    sync.WaitGroup
	mu      sync.Mutex
	entries map[*string]*entry // by the file's contents
	pending int
}

type entry struct {
	clip  *Clip
	err   error
	asked time.Time
}

// NewLibrary returns an empty one. wake is called, on any goroutine, when a file has been decoded or refused.
func NewLibrary(wake func()) *Library {
	l := &Library{wake: wake, entries: map[*string]*entry{}}
	l.ctx, l.stop = context.WithCancel(context.Background())
	return l
}

// Close gives up what is being decoded, and waits for that.
func (l *Library) Close() {
	l.mu.Lock()
	l.stop()
	l.mu.Unlock()
	l.work.Wait()
}

// Busy reports that a file is being decoded.
func (l *Library) Busy() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.pending > 0
}

// Put gives it a file's clip that is at hand.
func (l *Library) Put(f property.File, c *Clip) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries[f.Contents] = &entry{clip: c, asked: time.Now()}
	l.shed()
}

// Get returns a file's clip, or why it has none, and never waits. With neither, ask again later.
func (l *Library) Get(f property.File) (*Clip, error) {
	const atOnce = 2 // so that a long one holds up no other
	if f.Contents == nil {
		return Decode(l.ctx, f)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if e := l.entries[f.Contents]; e != nil {
		e.asked = time.Now()
		return e.clip, e.err
	}
	if l.pending < atOnce && l.ctx.Err() == nil {
		e := new(entry)
		l.entries[f.Contents] = e
		l.pending++
		crash.GoIn(&l.work, func() { l.decode(f, e) })
	}
	return nil, nil
}

func (l *Library) decode(f property.File, e *entry) {
	defer l.wake()
	c, err := Decode(l.ctx, f)
	l.mu.Lock()
	defer l.mu.Unlock()
	*e = entry{c, err, time.Now()}
	l.pending--
	l.shed()
}

func (l *Library) shed() {
	const inUse = 2 * time.Second // since it was asked for
	for {
		var oldest *string
		bytes, when := 0, time.Now().Add(-inUse)
		for contents, e := range l.entries {
			if e.clip == nil {
				continue
			}
			if bytes += e.clip.Bytes() + len(*contents); e.asked.Before(when) {
				oldest, when = contents, e.asked
			}
		}
		if bytes <= keptBytes || oldest == nil {
			return
		}
		delete(l.entries, oldest)
	}
}
