package gpu_test

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"karst/render/gpu"
	"karst/render/gputest"
)

//go:embed testdata/scale.comp.spv
var scaleSPIRV []byte

const groupBytes = 64 * 4 // one workgroup of the scale kernel

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func buffer(d *gpu.Device, size int64, memory gpu.Memory) *gpu.Buffer {
	return must(d.NewBuffer(gpu.BufferDesc{Label: "test data", Bytes: size, Memory: memory}))
}

func scale(d *gpu.Device, factor uint32) *gpu.Kernel {
	return must(d.NewKernel(gpu.KernelDesc{Label: "scale", SPIRV: scaleSPIRV, Buffers: 2, Constants: []uint32{factor}}))
}

func finish(t *testing.T, d *gpu.Device, c *gpu.Commands) gpu.Ticket {
	t.Helper()
	ticket := must(c.Submit())
	if err := d.Wait(ticket); err != nil {
		t.Fatal(err)
	}
	return ticket
}

func TestLongChainOfKernelsMatchesGo(t *testing.T) {
	const words, rounds = 256, 300 // more rounds than one descriptor pool holds
	d := gputest.Open(t)
	var kernels [3]*gpu.Kernel
	var compiling sync.WaitGroup
	for i := range kernels {
		compiling.Go(func() { kernels[i] = scale(d, uint32(2*i+3)) })
	}
	compiling.Wait()
	up, down := buffer(d, 4*words, gpu.Upload), buffer(d, 4*words, gpu.Readback)
	a, b := buffer(d, 4*words, gpu.DeviceLocal), buffer(d, 4*words, gpu.DeviceLocal)
	want := make([]uint32, words)
	for i := range want {
		want[i] = 7
		if i < words/2 {
			want[i] = uint32(i)
			binary.LittleEndian.PutUint32(up.Mapped()[4*i:], want[i])
		}
	}
	c := must(d.Begin())
	c.Copy(up, a, gpu.Region{Bytes: 2 * words})
	c.Fill(a, 2*words, 2*words, 7)
	for round := range uint32(rounds) {
		c.Barrier()
		c.Dispatch(kernels[round%3], []*gpu.Buffer{a, b}, binary.LittleEndian.AppendUint32(nil, round), words/64, 1, 1)
		a, b = b, a
		for i := range want {
			want[i] = want[i]*(2*(round%3)+3) + round
		}
	}
	must(c.Submit())
	c = must(d.Begin())
	c.Copy(a, down, gpu.Region{Bytes: 4 * words})
	finish(t, d, c)
	for i, w := range want {
		if got := binary.LittleEndian.Uint32(down.Mapped()[4*i:]); got != w {
			t.Fatalf("word %d is %d, want %d", i, got, w)
		}
	}
}

func TestValidationCatchesAMissingBarrier(t *testing.T) {
	o := gputest.Options(t)
	var heard []string
	o.OnMessage = func(text string) { heard = append(heard, text) }
	d := gputest.OpenWith(t, o)
	a, b := buffer(d, groupBytes, gpu.DeviceLocal), buffer(d, groupBytes, gpu.DeviceLocal)
	c := must(d.Begin())
	c.Fill(a, 0, groupBytes, 1)
	c.Dispatch(scale(d, 1), []*gpu.Buffer{a, b}, nil, 1, 1, 1)
	c.Discard()
	if got := strings.Contains(strings.Join(heard, ""), "READ-AFTER-WRITE"); got != o.Validate {
		t.Errorf("with validation %v, heard %q", o.Validate, heard)
	}
}

func TestMistakesComeOutOfSubmit(t *testing.T) {
	d := gputest.Open(t)
	b, gone, k := buffer(d, 16, gpu.Upload), buffer(d, 16, gpu.Upload), scale(d, 1)
	m := must(d.NewImage(gpu.ImageDesc{Width: 4, Height: 4}))
	gone.Release()
	for want, record := range map[string]func(*gpu.Commands){
		"overrun":         func(c *gpu.Commands) { c.Copy(b, b, gpu.Region{Src: 8, Bytes: 9}) },
		"whole words":     func(c *gpu.Commands) { c.Fill(b, 2, 4, 0) },
		"was released":    func(c *gpu.Commands) { c.Fill(gone, 0, 4, 0) },
		"is nil":          func(c *gpu.Commands) { c.Dispatch(k, []*gpu.Buffer{b, nil}, nil, 1, 1, 1) },
		"takes 2 buffers": func(c *gpu.Commands) { c.Dispatch(k, nil, nil, 1, 1, 1) },
		"push constants":  func(c *gpu.Commands) { c.Dispatch(k, []*gpu.Buffer{b, b}, make([]byte, 132), 1, 1, 1) },
		"workgroups":      func(c *gpu.Commands) { c.Dispatch(k, []*gpu.Buffer{b, b}, nil, 1, 1<<40, 1) },
		"do not fit":      func(c *gpu.Commands) { c.CopyToImage(b, m, 4, 4) },
		"without Begin":   func(c *gpu.Commands) { c.EndDraw() },
	} {
		c := must(d.Begin())
		record(c)
		c.Barrier()
		if _, err := c.Submit(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if ticket := finish(t, d, must(d.Begin())); ticket != 1 {
		t.Errorf("the first good submission has ticket %d", ticket)
	}
}

func TestReleaseWaitsForTheRecording(t *testing.T) {
	const size = 1 << 20
	o := gputest.Options(t)
	o.MemoryLimitBytes = size * 3 / 2
	d := gputest.OpenWith(t, o)
	b := buffer(d, size, gpu.DeviceLocal)
	c := must(d.Begin())
	c.Fill(b, 0, size, 1)
	b.Release()
	b.Release()
	if _, err := d.NewBuffer(gpu.BufferDesc{Bytes: size}); !errors.Is(err, gpu.ErrOutOfMemory) {
		t.Errorf("over the limit: %v", err)
	}
	must(c.Submit())
	buffer(d, size, gpu.DeviceLocal).Release() // fits only by waiting for the first to go
	if got := d.AllocatedBytes(); got != 0 {
		t.Errorf("%d bytes are still held", got)
	}
	if _, err := d.NewBuffer(gpu.BufferDesc{Bytes: 1 << 50}); !errors.Is(err, gpu.ErrOutOfMemory) {
		t.Errorf("a petabyte: %v", err)
	}
}

func TestTimestampsLastUntilTheSlotIsTimedAgain(t *testing.T) {
	const size = 4 << 20
	d := gputest.Open(t)
	c := must(d.Begin())
	c.Timestamp()
	c.Dispatch(scale(d, 3), []*gpu.Buffer{buffer(d, size, gpu.DeviceLocal), buffer(d, size, gpu.DeviceLocal)}, nil, size/groupBytes, 1, 1)
	last := c.Timestamp()
	start := time.Now()
	ticket := finish(t, d, c)
	wall := time.Since(start)
	for range gpu.InFlight { // nobody asks until another user of the device has taken the slot
		finish(t, d, must(d.Begin()))
	}
	for i := range gpu.InFlight {
		times, ok := d.Timestamps(ticket, nil)
		if !ok || len(times) != 2 || times[0] != 0 || times[last] <= 0 || times[last] > wall {
			t.Fatalf("after %d more submissions: %v, %v, within %v", i, times, ok, wall)
		}
		c = must(d.Begin())
		c.Timestamp()
		d.Timestamps(finish(t, d, c), nil)
	}
	if _, ok := d.Timestamps(ticket, nil); ok {
		t.Error("a later submission's timestamps are given for an earlier one")
	}
}

func TestSteadySubmissionsDoNotAllocate(t *testing.T) {
	d := gputest.Open(t)
	a, b, k := buffer(d, groupBytes, gpu.Upload), buffer(d, groupBytes, gpu.DeviceLocal), scale(d, 2)
	m := must(d.NewImage(gpu.ImageDesc{Width: 8, Height: 8}))
	times := make([]time.Duration, 0, 1)
	frame := func() {
		var push [16]byte
		c := must(d.Begin())
		c.Timestamp()
		c.Copy(a, b, gpu.Region{Bytes: 4}, gpu.Region{Src: 8, Dst: 8, Bytes: 4})
		c.Barrier()
		c.Dispatch(k, []*gpu.Buffer{a, b}, push[:], 1, 1, 1)
		c.Barrier()
		c.CopyToImage(b, m, 8, 8)
		ticket := must(c.Submit())
		d.Done(ticket)
		times, _ = d.Timestamps(ticket-1, times)
	}
	for range gpu.InFlight {
		frame()
	}
	if n := testing.AllocsPerRun(20, frame); n != 0 {
		t.Errorf("%v allocations a submission", n)
	}
}

func TestImagesStartClearAndTakeCopies(t *testing.T) {
	d := gputest.Open(t)
	up, down := buffer(d, 8, gpu.Upload), buffer(d, 16, gpu.Readback)
	copy(up.Mapped(), "abcdefgh")
	must(d.NewImage(gpu.ImageDesc{Width: 1, Height: 1})).Release() // never readied
	c := must(d.Begin())
	m := must(d.NewImage(gpu.ImageDesc{Width: 2, Height: 2}))
	c.CopyToImageArea(up, 0, m, image.Rect(1, 0, 2, 2))
	c.Barrier()
	c.CopyFromImage(m, down)
	m.Release()
	finish(t, d, c)
	if got := string(down.Mapped()); got != "\x00\x00\x00\x00abcd\x00\x00\x00\x00efgh" {
		t.Errorf("got %q", got)
	}
}

func TestDamagedCacheIsReplaced(t *testing.T) {
	o := gputest.Options(t)
	o.CacheDir = filepath.Join(t.TempDir(), "cache")
	run := func() string {
		d := gputest.OpenWith(t, o)
		k := scale(d, 2)
		d.Close()
		k.Release() // harmless after Close
		files := must(filepath.Glob(filepath.Join(o.CacheDir, "*")))
		if len(files) != 1 {
			t.Fatalf("the cache holds %q", files)
		}
		return files[0]
	}
	path := run()
	damaged := append(must(os.ReadFile(path))[:40], "not what the driver wrote"...)
	if err := os.WriteFile(path, damaged, 0o600); err != nil {
		t.Fatal(err)
	}
	if bytes.Equal(must(os.ReadFile(run())), damaged) {
		t.Error("the damaged file is still there")
	}
	run()
}

func TestMissedPickListsTheDevices(t *testing.T) {
	_, err := gpu.Open(gpu.Options{Pick: "abacus"})
	if name := must(gpu.List())[0].Name; err == nil || !strings.Contains(err.Error(), "0: "+name) {
		t.Errorf("got %v", err)
	}
}

// The loader reads its drivers once, so this test runs itself again in a process that has none.
func TestNoDriverSaysWhatToInstall(t *testing.T) {
	const none = "no-such-driver.json"
	if os.Getenv("VK_DRIVER_FILES") == none {
		if _, err := gpu.Open(gpu.Options{}); !errors.Is(err, gpu.ErrNoVulkan) || !strings.Contains(err.Error(), "install") {
			t.Errorf("got %v", err)
		}
		return
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "VK_DRIVER_FILES="+none, "VK_ICD_FILENAMES="+none)
	if out, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
