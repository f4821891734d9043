package crash

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"karst/internal/version"
)

// Folder is the name of the reports' folder, in the one that has the user's state.
const Folder = "crashes"

const (
	reportPrefix = "crash-"
	// headingEnd closes the facts. A file that ends with it was opened for a fatal error that never came.
	headingEnd = "\n----\n"
	// toldFile is as old as the newest report that the user has been told of.
	toldFile = "told"
	// blankLife is how long such a file is left alone, as its editor may still be running.
	blankLife = 30 * 24 * time.Hour
)

func heading() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Karst %s\nsystem: %s/%s, %s\ncommand: %q\n", version.String(), runtime.GOOS, runtime.GOARCH, runtime.Version(), os.Args)
	process.Lock()
	defer process.Unlock()
	for _, name := range slices.Sorted(maps.Keys(process.facts)) {
		fmt.Fprintf(&text, "%s: %s\n", name, process.facts[name])
	}
	return text.String() + headingEnd
}

// newReport starts a file in dir or, failing that, in the temporary folder.
func newReport(dir string) (*os.File, error) {
	if os.MkdirAll(dir, 0o700) != nil {
		dir = ""
	}
	name := reportPrefix + time.Now().Format("2006-01-02-150405") + "-*.txt"
	f, err := os.CreateTemp(dir, name)
	if err != nil {
		if f, err = os.CreateTemp("", name); err != nil {
			return nil, err
		}
	}
	_, _ = f.WriteString(heading()) // what follows reports a full disk
	return f, nil
}

func writeReport(dir, text string) (path string, err error) {
	f, err := newReport(dir)
	if err != nil {
		return "", err
	}
	defer f.Close()
	_, err = f.WriteString(text)
	return f.Name(), err
}

// WatchFatal has the runtime write a report in dir after an error that no guard can catch,
// such as a fault in a graphics driver. Call stop before an orderly exit.
func WatchFatal(dir string) (stop func()) {
	f, err := newReport(dir)
	if err != nil {
		return func() {}
	}
	defer f.Close()
	_ = debug.SetCrashOutput(f, debug.CrashOptions{}) // without it the trace still goes to standard error
	return func() {
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
		_ = os.Remove(f.Name())
	}
}

// Untold returns the newest report in dir that no earlier call has seen, or "".
func Untold(dir string) (path string) {
	var told time.Time
	if info, err := os.Stat(filepath.Join(dir, toldFile)); err == nil {
		told = info.ModTime()
	}
	entries, _ := os.ReadDir(dir) // no folder is no report
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !strings.HasPrefix(entry.Name(), reportPrefix) {
			continue
		}
		switch file := filepath.Join(dir, entry.Name()); {
		case blank(file):
			if time.Since(info.ModTime()) > blankLife {
				_ = os.Remove(file)
			}
		case info.ModTime().After(told):
			path, told = file, info.ModTime()
		}
	}
	if marker := filepath.Join(dir, toldFile); path != "" && os.WriteFile(marker, nil, 0o600) == nil {
		_ = os.Chtimes(marker, told, told) // or else it is told once more
	}
	return path
}

func blank(path string) bool {
	text, err := os.ReadFile(path)
	return err == nil && (len(text) == 0 || bytes.HasSuffix(text, []byte(headingEnd)))
}
