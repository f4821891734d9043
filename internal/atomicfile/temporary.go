package atomicfile

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"
	"time"

	"karst/internal/filelock"
)

// renamesOpenFiles is whether a file can be renamed or removed while it is open, and so while it is locked.
const renamesOpenFiles = runtime.GOOS != "windows"

// A temporary is a file that is being written in its target's folder. It is locked, which tells [Sweep] that its writer lives.
type temporary struct {
	*os.File
	path  string
	named bool // else nothing is at path yet, and a killed process leaves nothing
}

func newTemporary(folder string) (*temporary, error) {
	Sweep(folder)
	t := &temporary{path: filepath.Join(folder, fmt.Sprintf(".karst-%016x.tmp", rand.Uint64()))}
	var err error
	if t.File, err = createUnnamed(folder); err != nil {
		t.named = true
		if t.File, err = os.OpenFile(t.path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
			return nil, err
		}
	}
	_ = filelock.Lock(t.File) // where there are no locks, Sweep can take none either
	return t, nil
}

// moveTo puts the file in place, once it is on the disk.
func (t *temporary) moveTo(target string) error {
	err := t.Sync()
	if err == nil && !t.named {
		err = giveName(t.File, t.path)
	}
	if err == nil && !renamesOpenFiles {
		err = t.Close()
	}
	if err != nil {
		return err
	}
	return Rename(t.path, target)
}

// discard closes the file, and removes it unless it has been moved.
func (t *temporary) discard() {
	_ = t.Close()
	_ = os.Remove(t.path)
}

// temporaryName matches this package's files, and projects' temporary files.
var temporaryName = regexp.MustCompile(`^\.karst-[0-9a-f]{16}\.(tmp|saving)$`)

const (
	// sweepInterval keeps a film from listing its folder for every frame.
	sweepInterval = time.Minute
	// unlockedGrace covers the moments when a live file has no lock: just after it is made, and on Windows while it is renamed.
	unlockedGrace = time.Minute
)

// swept has the time.Time of each folder's last sweep.
var swept sync.Map

// Sweep removes from a folder the temporary files of writers that were killed. What it cannot remove it leaves for the next time.
func Sweep(folder string) {
	folder, _ = filepath.Abs(folder) // with none, there is nothing to list
	if last, ok := swept.Load(folder); ok && time.Since(last.(time.Time)) < sweepInterval {
		return
	}
	swept.Store(folder, time.Now())
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if entry.Type().IsRegular() && temporaryName.MatchString(entry.Name()) {
			removeAbandoned(filepath.Join(folder, entry.Name()))
		}
	}
}

func removeAbandoned(path string) {
	info, err := os.Stat(path)
	if err != nil || (info.Size() == 0 || !renamesOpenFiles) && time.Since(info.ModTime()) < unlockedGrace {
		return
	}
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return
	}
	defer f.Close()
	if err = filelock.Lock(f); err != nil {
		return
	}
	if !renamesOpenFiles {
		_ = f.Close()
	}
	_ = os.Remove(path)
}
