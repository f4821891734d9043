package crash

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// victims are programs that go wrong, each in its own way. They are given the folder for reports.
var victims = map[string]func(dir string){
	"worker": func(dir string) {
		Catch(dir, os.Stderr)
		Note("GPU", "a mock")
		SetRescue(func() error { return os.WriteFile(filepath.Join(dir, "rescued"), nil, 0o600) })
		var group sync.WaitGroup
		for range 4 {
			GoIn(&group, breakDown)
		}
		group.Wait()
	},
	"failed rescue": func(dir string) {
		Catch(dir, os.Stderr)
		SetRescue(func() error { panic("twice") })
		defer Guard()
		breakDown()
	},
	"uncaught": func(string) { Go(breakDown); select {} },
	"fatal": func(dir string) {
		Catch(dir, os.Stderr)
		WatchFatal(dir)
		defer Guard()
		new(sync.Mutex).Unlock()
	},
	"killed":  func(dir string) { WatchFatal(dir) },
	"orderly": func(dir string) { WatchFatal(dir)() },
}

func breakDown() { panic("the roof fell in") }

func TestMain(m *testing.M) {
	if victim := victims[os.Getenv("KARST_TEST_VICTIM")]; victim != nil {
		victim(os.Args[1])
		return
	}
	os.Exit(m.Run())
}

func run(t *testing.T, victim, dir string) (said string, status int) {
	t.Helper()
	cmd := exec.Command(os.Args[0], dir)
	cmd.Env = append(os.Environ(), "KARST_TEST_VICTIM="+victim)
	output, err := cmd.CombinedOutput()
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return string(output), cmd.ProcessState.ExitCode()
}

func mustHold(t *testing.T, path string, parts ...string) {
	t.Helper()
	text, err := os.ReadFile(path)
	for _, part := range parts {
		if !strings.Contains(string(text), part) {
			t.Errorf("the report lacks %q: %v\n%s", part, err, text)
		}
	}
}

func TestAPanicOnAWorkerRescuesReportsAndExits(t *testing.T) {
	dir := t.TempDir()
	said, status := run(t, "worker", dir)
	report := Untold(dir)
	if status != 1 || strings.Count(said, "the roof fell in") != 1 || report == "" || !strings.Contains(said, report) || strings.Contains(said, "goroutine") {
		t.Errorf("status %d, report %q, and it said %q", status, report, said)
	}
	if _, err := os.Stat(filepath.Join(dir, "rescued")); err != nil {
		t.Error(err)
	}
	mustHold(t, report, "Karst ", "GPU: a mock", "panic: the roof fell in", "crash.breakDown")
	if again := Untold(dir); again != "" {
		t.Errorf("%s is told twice", again)
	}
}

func TestAFailedRescueIsOwnedUpTo(t *testing.T) {
	dir := t.TempDir()
	if said, status := run(t, "failed rescue", dir); status != 1 || !strings.Contains(said, "may lack your last changes: twice") {
		t.Errorf("status %d, and it said %q", status, said)
	}
	mustHold(t, Untold(dir), "crash.breakDown")
}

func TestOtherProgramsKeepGosOwnPanic(t *testing.T) {
	if said, status := run(t, "uncaught", t.TempDir()); status != 2 || !strings.Contains(said, "goroutine") {
		t.Errorf("status %d, and it said %q", status, said)
	}
}

func TestOnlyAFatalErrorLeavesAReport(t *testing.T) {
	dir := t.TempDir()
	run(t, "orderly", dir)
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("an orderly exit left %v", left)
	}
	if run(t, "killed", dir); Untold(dir) != "" {
		t.Error("a kill is reported as an error")
	}
	run(t, "fatal", dir)
	mustHold(t, Untold(dir), "Karst ", "sync.(*Mutex).Unlock")
}

func TestEveryGoroutineIsGuarded(t *testing.T) {
	const root = "../.."
	positions, guarded := token.NewFileSet(), 0
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch name := entry.Name(); {
		case err != nil:
			return err
		case entry.IsDir() && path != root && (name == "crash" || name == "dist" || strings.HasPrefix(name, ".")):
			return filepath.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			_, bare := node.(*ast.GoStmt)
			if call, ok := node.(*ast.SelectorExpr); ok && (call.Sel.Name == "Go" || call.Sel.Name == "GoIn") {
				owner, _ := call.X.(*ast.Ident)
				if bare = owner == nil || owner.Name != "crash"; !bare {
					guarded++
				}
			}
			if bare {
				t.Errorf("%v: use crash.Go or crash.GoIn, or a panic here loses the report", positions.Position(node.Pos()))
			}
		}
		return nil
	})
	if err != nil || guarded == 0 {
		t.Fatalf("%d guarded goroutines were found: %v", guarded, err)
	}
}
