package projects

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"karst/internal/atomicfile"
	"karst/projects/internal/disk"
	"karst/projects/internal/lock"
	"karst/projects/internal/table"
)

// resolve follows links, so that a rename replaces a link's target and not the link.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// A temporary is a file being written beside its target. Its name follows from the
// target's, so one that a crash left is reused, and two writers meet at its lock.
type temporary struct {
	path, target string
	lock         *lock.Lock
}

const temporaryPrefix, temporarySuffix = ".karst-", ".saving"

func newTemporary(path string) (*temporary, error) {
	d := &temporary{target: resolve(path)}
	d.path = filepath.Join(filepath.Dir(d.target), fmt.Sprintf("%s%016x%s", temporaryPrefix, xxh3.HashString(filepath.Base(d.target)), temporarySuffix))
	atomicfile.Sweep(filepath.Dir(d.target))
	var err error
	if d.lock, err = lock.Create(d.path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("its folder does not exist: %w", fs.ErrNotExist)
	}
	return d, refusal(err)
}

// abandon removes the file, unless it has been published.
func (d *temporary) abandon() {
	if d.lock != nil {
		_ = d.lock.Remove(d.path)
	}
}

// publish moves the file over its target, whose lock is replaced, and returns the new lock.
func (d *temporary) publish(replaced *lock.Lock) (*lock.Lock, error) {
	if info, err := os.Stat(d.target); err == nil {
		_ = os.Chmod(d.path, info.Mode().Perm()) // not every file system has modes
	}
	// SQLite would roll the old file's unfinished write back into the new one.
	if err := os.Remove(table.Rollback(d.target)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := d.lock.Rename(d.path, d.target, replaced); err != nil {
		return nil, err
	}
	disk.SyncDir(filepath.Dir(d.target))
	held := d.lock
	d.lock = nil
	return held, nil
}
