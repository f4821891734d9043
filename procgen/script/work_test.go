package script

import (
	"context"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"karst/procgen/script/internal/lang"
	"karst/procgen/script/internal/sandbox"
	"karst/scene"
	"karst/world"
)

const heavy = `a, s, d, t = list(range(20000)), "x" * 400000, {i: i for i in range(5000)}, set(range(5000))
b, n, f = list(a), 1 << 500, X
for j in range(100): f = f * 0.5 + noise(9, seed=j)
fill(below(noise2d(90, 3) * 30), red)
m = model(lambda: fill(sphere((0, 0, 0), 20), red))
`

// Each does much work in few steps of the interpreter.
var laborious = []string{
	"s += 'x'", "a + [1]", "a * 2", "a[1:]", "-1 in a", "a == b", "sorted(a)", "max(a)", "all(a[1:])", "str(a)", "'%s' % a", "a.index(19999)", "a.insert(0, a.pop(0))",
	"a.append(-1); a.remove(-1)", "d.items()", "d | d", "t - t", "s.upper()", "getattr(s, 'split')('y')", "(lambda *x: 0)(*a)", "n <<= 500",
	"f.at(i, 0)", "fill(where(f, 0) & box((0, 0, 900), (1, 1, 901)), red)", "below(f)", "tube([(j, 0, 0) for j in range(9)] * 99, 2)",
	"ground(i % 50, 0)", "ground(i * 64, 0)", "count(box((0, 0, -900), (900, 900, -99)))", "count(sphere((0, 0, 0), 99))", "model(lambda: fill(sphere((0, 0, 0), 50), red))",
	"place(m, (0, 0, 0), turn=i / 7)", "flood((i * 200, 0, 200), red, 60)",
	"brush('add', [(0, i * 9, 99), (900, i * 9, 99)], 30, red)", "brush('add', [(0, i * 9, 99), (900, i * 9, 99)], 2, red)", "brush('smooth', [(0, i * 9, 0), (200, i * 9, 0)], 30)",
}

func endlessly(line string) string { return heavy + "for i in range(9000000):\n  " + line }

func TestWorkWithinAStepIsCounted(t *testing.T) {
	limit(t, sandbox.Limits{Steps: 3e6, Work: 3e6, Bytes: 1 << 40})
	for _, line := range laborious {
		_, err := try(t, endlessly(line))
		wantFault(t, err, "main.star:8", "work")
	}
}

// measure returns the steps and the work of a script, and its error.
func measure(text string, l sandbox.Limits) (steps uint64, work int, err error) {
	read := func(string) (world.File, error) { return world.File{Source: "main.star", Data: text}, nil }
	_, err = l.Run(background, func(ctx context.Context, thread *starlark.Thread) error {
		_, err := lang.Run(ctx, thread, lang.Request{Read: read, Print: func(string) {}})
		steps, work = thread.Steps, sandbox.MeterOf(thread).Used()
		return err
	})
	return steps, work, err
}

func TestWorkIsTheSameOnAnyNumberOfThreads(t *testing.T) {
	const text = prelude + `fill(below(noise2d(90, 3) * 30), red)
brush("smooth", [(0, 0, 0), (150, 0, 0)], 20)
flood((0, 0, 40), blue, 50)
print(count(sphere((0, 0, 0), 70)), ground(500, 0))`
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, work, _ := measure(text, sandbox.Usual)
	runtime.GOMAXPROCS(8)
	for allowed, passes := range map[int]bool{work: true, work - 1: false} {
		if _, _, err := measure(text, sandbox.Limits{Steps: 1e6, Work: allowed, Bytes: 1 << 30}); (err == nil) != passes {
			t.Errorf("with %d of its %d units: %v", allowed, work, err)
		}
	}
}

func TestChargingChangesNoResultAndTakesNoStep(t *testing.T) {
	const plain = `a, b, t, d, n = [1, 2, 3], [1, 2, 4], set([1, 2]), {1: 2}, 1
alias, other = a, d
d |= {3: 4}
t |= set([7])
n <<= 300
print(a < b, a != b, a == alias, a[::-1], "abc"[1:], range(9)[2:4], t - set([1]), t & t, other, n - n, n | n, 1 << n // n, a.index(2), a.pop(0), "a b".split(), len(*[a]), any(b), all(b))
`
	var want string
	thread := &starlark.Thread{Print: func(_ *starlark.Thread, line string) { want = line }}
	must(starlark.ExecFileOptions(&syntax.FileOptions{Set: true, GlobalReassign: true}, thread, "", plain, nil))
	if got := generate(t, plain).Output()[0]; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if steps, _, _ := measure(plain, sandbox.Usual); steps != thread.Steps+2 { // the guard of pop's key takes two
		t.Errorf("%d steps, and plain Starlark takes %d", steps, thread.Steps)
	}
	got := generate(t, "a = [1]\nb = a\na += (2,)\na += a\nc = (1,)\nc += (2,)\nprint(b, c, 2 in a, 5 not in c, 'b' in 'abc', 1 in {1: 0})").Output()[0]
	if got != "[1, 2, 1, 2] (1, 2) True True True True" {
		t.Errorf("got %s", got)
	}
}

func TestWhatIsTooLargeIsRefusedFromItsSize(t *testing.T) {
	const o = "(0, 0, 0)"
	for _, text := range []string{
		"fill(sphere(" + o + ", 100000), red)", "carve(sphere(" + o + ", 100000))", "paint(sphere(" + o + ", 100000), red, beneath=True)",
		"fill(sphere(" + o + ", 100000).shell(1), red)", "fill(sphere(" + o + ", 12000), red)", "fill(box(" + o + ", (90000, 90000, 1)), mix([red, blue]))",
		"fill(torus(" + o + ", 90000, 9000), red)", "fill(cone(" + o + ", (0, 0, 90000), 90000), red)", "fill(below(noise2d(99) * 30) & box(" + o + ", (500000, 500000, 40)), red)",
		"scatter(prefab('torch'), 9, within=box((0, 0, -9), (90000, 90000, 9)))", "count(sphere(" + o + ", 100000))",
		"model(lambda: fill(box(" + o + ", (4000, 4000, 4000)), mix([red, blue])))",
		"brush('add', [(i * 4000, 0, 0) for i in range(250)], 256, red)", "brush('smooth', [(i * 4000, 0, 0) for i in range(250)], 256)",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Apply(background, scene.New(world.New()), write(t, filepath.Join(t.TempDir(), "main.star"), prelude+text), Options{})
		runtime.ReadMemStats(&after)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || !strings.Contains(err.Error(), "too large") || used > 64 {
			t.Errorf("%s: %v, after %d MiB", text, err, used)
		}
	}
	far := write(t, filepath.Join(t.TempDir(), "main.star"), prelude+"fill(box((0, 0, 0), (2, 2, 2)) | box((400000, 400000, 400000), (400001, 400001, 400001)), red)")
	if n := summary(world.NewView(must(Apply(background, scene.New(world.New()), far, Options{})).Document.World)).Voxels; n != 9 {
		t.Errorf("two small shapes far apart gave %d voxels", n)
	}
}

func BenchmarkWork(b *testing.B) {
	for _, line := range laborious {
		b.Run(line, func(b *testing.B) {
			total := 0
			for b.Loop() {
				_, work, _ := measure(prelude+endlessly(line), sandbox.Limits{Steps: 1e8, Work: 1e7, Bytes: 1 << 40})
				total += work
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(total), "ns/unit")
		})
	}
}
