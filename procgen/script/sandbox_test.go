package script

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"karst/procgen/script/internal/lang"
	"karst/procgen/script/internal/sandbox"
	"karst/vox"
	"karst/world"
)

func limit(t *testing.T, l sandbox.Limits) {
	limits = l
	t.Cleanup(func() { limits = sandbox.Usual })
}

func TestRunawaysAreStopped(t *testing.T) {
	const lots = 1 << 40
	for _, c := range []struct {
		sandbox.Limits
		text, words string
	}{
		{sandbox.Limits{Work: 1 << 40, Steps: 1e6, Bytes: lots}, "while True: pass", "after 1 million steps"},
		{sandbox.Limits{Work: 1 << 40, Steps: lots, Bytes: 16 << 20}, "a = [[0] * 1000 for _ in range(20000)]", "over 16 MiB of memory"},
	} {
		limit(t, c.Limits)
		_, err := try(t, c.text)
		wantFault(t, err, "main.star:2", c.words)
	}
}

func TestOneStepCannotTakeAllMemory(t *testing.T) {
	for _, text := range []string{
		"[0] * 500000000", "500000000 * 'x'", "a = [[0]]; a[0] *= 500000000", "list(range(1 << 40))",
		"s = 'x' * 9000000; s += s; s += s", "s = 'x' * 99999; s.join([s] * 99999)", "s = 'x' * 99999; getattr(s, 'replace')('x', s)",
		"('{0}' * 99999).format('x' * 99999)", "a = ['x' * 9999] * 9999; str([a] * 9999)", "a = ['x' * 9999] * 9999; '%s' % a",
	} {
		_, err := try(t, text)
		wantFault(t, err, "main.star:2", "too much memory")
	}
	for text, words := range map[string]string{
		"a = [3]; [a.append(a[-1] * a[-1]) for _ in range(99)]": "4096 bits",
		"f = lambda: f(); f()": "call each other without end",
	} {
		_, err := try(t, text)
		wantFault(t, err, "main.star:2", words)
	}
}

func TestAChainCannotOverflowTheStack(t *testing.T) {
	_, err := try(t, "x = 1"+strings.Repeat("+1", 30_000))
	wantFault(t, err, "main.star", "over 20000 operations in a row")
	if got := generate(t, strings.Repeat("x = 1+1\n", 30_000)+"print(1"+strings.Repeat("+1", 10_000)+")").Output(); got[0] != "10001" {
		t.Errorf("got %q", got)
	}
}

func TestAKeyCannotOverflowTheStack(t *testing.T) {
	const keys = "d, s, k = {}, set(), ()\n"
	for _, use := range []string{
		"d[k]", "d[k] = 1", "d[k] += 1", "{k: 1}", "{k: 1 for _ in [0]}", "k in d", "k not in s", "dict([[k, 1]])", "set([k])",
		"d.get(k)", "d.pop(k)", "d.setdefault(k)", "d.update([(k, 1)])", "getattr(d, 'get')(k)",
		"s.add(k)", "s.discard(k)", "s.remove(k)", "s.update([], [k])", "s.union([k])", "s.intersection([k])", "s.difference([k])",
		"s.symmetric_difference([k])", "s.issubset([k])", "s.issuperset([k])",
	} {
		_, err := try(t, keys+"for _ in range(1000): k = (k,)\n"+use)
		wantFault(t, err, "main.star:4", "over 1000 levels deep")
	}
	_, err := try(t, keys+"for _ in range(99): k = (k, k)\nd[k] = 1")
	wantFault(t, err, "main.star:4", "over 10 million items")

	got := generate(t, keys+`for _ in range(999): k = (k,)
d[k] = 1
d.update([((1, 2), (k,))], b=3)
s.add((1, 2))
print(len(d), d.get((1, 2, 3), 5), (1, 2) in s, s.union([4]), dict(a=1), [7, 8][len(s)], d.pop("b"))`).Output()
	if want := []string{`3 5 True set([(1, 2), 4]) {"a": 1} 8 3`}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestGuardsChangeNoResult(t *testing.T) {
	got := generate(t, `
a = [1]
b = a
a += [2]
n = [3]
n[0] *= 2
print(b, n, 2 * "ab", [0] * 2, 1.5 * 2, -7 % 3, "%d%s" % (1, "x"), "-".join(["a", "b"]), "{}!".format(2), "aa".replace("a", "b"), (X * 2).at(3, 0))`).Output()
	if want := []string{"[1, 2] [6] abab [0, 0] 3.0 2 1x a-b 2! bb 6.0"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWorkLeftForLaterIsBoundedToo(t *testing.T) {
	_, err := try(t, "f = X * 0\nfor i in range(3000): f = speckle(seed=i) + f * 0.5 + Z * 0.0001\nfill(where(f, high=1), red)")
	wantFault(t, err, "main.star", "would take seconds")
}

func TestARunCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(background)
	time.AfterFunc(10*time.Millisecond, cancel)
	limit(t, sandbox.Limits{Work: 1 << 40, Steps: 1 << 60, Bytes: 1 << 40})
	if _, err := Load(ctx, write(t, filepath.Join(t.TempDir(), "a.star"), "while True: pass"), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// home lays out a project's folder, a prefab folder, and one beside them that scripts may not read.
func home(t *testing.T) (dir string, folders Folders) {
	dir = t.TempDir()
	for _, name := range []string{"project/lib/own.star", "prefabs/shared.star", "private/other.star", "project2/other.star"} {
		write(t, filepath.Join(dir, name), "n = 3")
	}
	for _, name := range []string{"prefabs/slab.vox", "private/slab.vox"} {
		must(must(vox.Plan(background, world.NewView(floor()), vox.ExportOptions{})).Write(background, filepath.Join(dir, name), nil))
	}
	return dir, Folders{Project: filepath.Join(dir, "project"), Prefabs: []string{filepath.Join(dir, "prefabs")}}
}

func TestScriptsReadOnlyTheirFolders(t *testing.T) {
	dir, folders := home(t)
	for link, target := range map[string]string{
		"out.star": "../private/other.star", "door": filepath.Join(dir, "private"), "in.star": filepath.Join(dir, "prefabs/shared.star"),
	} {
		if err := os.Symlink(target, filepath.Join(folders.Project, link)); err != nil {
			t.Skip(err)
		}
	}
	load := func(folder, text string) error {
		_, err := Load(background, write(t, filepath.Join(dir, folder, "main.star"), text), Options{Folders: folders})
		return err
	}
	for _, name := range []string{"lib/own.star", `lib\\own.star`, "lib/../lib/own.star", "shared.star", "../prefabs/shared.star", "in.star"} {
		if err := load("project", `load("`+name+`", "n")`); err != nil {
			t.Error(err)
		}
	}
	for name, words := range map[string]string{
		"../private/other.star": "outside", "lib/../../private/other.star": "outside", "../project2/other.star": "outside", "../private/none.star": "outside",
		"out.star": "link", "door/other.star": "link", filepath.Join(dir, "private/other.star"): "full path", "scheme://other.star": "network", "lib/own.txt": "must end in .star",
	} {
		wantFault(t, load("project", `load("`+name+`", "n")`), "main.star:1", words)
	}
	wantFault(t, load("project", `prefab("../private/slab.vox")`), "main.star:1", "outside")
	wantFault(t, load("project", `prefab("door/slab.vox")`), "main.star:1", "link")
	wantFault(t, load("private", `load("other.star", "n")`), "main.star:1", "outside")
}

func TestASpecCarriesAllThatWasLoaded(t *testing.T) {
	dir, folders := home(t)
	main := write(t, filepath.Join(folders.Project, "main.star"), "load('lib/own.star', 'n')\nplace(prefab('slab.vox'), (n, 0, 0))")
	w := over(world.New(), must(Load(background, main, Options{Folders: folders})))
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	g := must(Reopen(topScript(w).Spec()))
	wantSame(t, world.NewView(w.WithLayer(0, world.Layer{Generator: g})), w)

	elsewhere := t.TempDir()
	edited := must(g.Reload(background, write(t, filepath.Join(elsewhere, "main.star"), g.Text()+"\nprint(n)"), Folders{Project: elsewhere}))
	if !slices.Equal(edited.Output(), []string{"3"}) {
		t.Errorf("with the carried files it printed %q", edited.Output())
	}
}

func TestAStoredPathIsFollowedOnlyWhereThatRevealsNothing(t *testing.T) {
	dir, folders := home(t)
	outside := filepath.Join(dir, "private/other.star")
	g := must(Load(background, outside, Options{}))
	if path, found := folders.Locate(g); !found || path != outside {
		t.Error("the very same script was not followed")
	}
	write(t, outside, "n = 4")
	if _, found := folders.Locate(g); found {
		t.Error("a file outside the folders, with other contents, was followed")
	}
	beside := write(t, filepath.Join(folders.Project, "other.star"), "n = 5")
	if _, found := folders.Locate(g); found {
		t.Error("another script of the same name was followed")
	}
	write(t, beside, "n = 3")
	if path, found := folders.Locate(g); !found || path != beside {
		t.Errorf("got %q, not the file beside the project", path)
	}
}

// On Windows, merely looking at such a path signs in to the machine that it names. Elsewhere it leads to the local file.
func TestAStoredPathOnTheNetworkIsNotFollowed(t *testing.T) {
	dir, folders := home(t)
	g := must(Load(background, filepath.Join(dir, "private/other.star"), Options{}))
	spec := g.Spec()
	spec.Files[lang.Main] = world.File{Source: "//" + strings.TrimPrefix(g.Path(), "/"), Data: g.Text()}
	if path, found := folders.Locate(must(Reopen(spec))); found {
		t.Errorf("%s was followed", path)
	}
}
