package gputest

import (
	"sync"
	"testing"

	"karst/render/gpu"
)

// shared has a device for each way of opening one, since lavapipe needs longer to compile a kernel than most tests do to run.
var shared struct {
	sync.Mutex
	devices map[way]*lent
}

type way struct {
	pick, cacheDir string
	validate       bool
	memoryLimit    int64
}

type lent struct {
	*gpu.Device
	mu        sync.Mutex
	onMessage func(string) // of the latest to borrow it
}

func (l *lent) tell(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.onMessage(text)
}

func (l *lent) listen(onMessage func(string)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.onMessage = onMessage
}

// Borrow is [gpu.Open] for users that take turns on one device, and on the kernels that it has compiled.
// One that has been lost is replaced. The options must have an OnMessage.
func Borrow(o gpu.Options) (*gpu.Device, error) {
	if o.Surface != nil || len(o.Unfit) > 0 {
		return gpu.Open(o)
	}
	shared.Lock()
	defer shared.Unlock()
	if shared.devices == nil {
		shared.devices = map[way]*lent{}
	}
	key := way{o.Pick, o.CacheDir, o.Validate, o.MemoryLimitBytes}
	if l := shared.devices[key]; l != nil && l.Err() == nil {
		l.listen(o.OnMessage)
		return l.Lend(), nil
	}
	l := &lent{onMessage: o.OnMessage}
	o.OnMessage = l.tell
	var err error
	if l.Device, err = gpu.Open(o); err != nil {
		return nil, err
	}
	shared.devices[key] = l
	return l.Lend(), nil
}

// Shared is [Open] for a device that the package's tests take turns on.
func Shared(t testing.TB) *gpu.Device {
	t.Helper()
	return openBy(Borrow, t, Options(t))
}
