//go:build linux || darwin

package filelock

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// set uses a lock of the open file description. Unlike a plain fcntl lock it also
// excludes this process, and unlike flock it never meets SQLite's locks, on NFS or macOS.
func (m Mark) set(file *os.File, kind int16) error {
	return unix.FcntlFlock(file.Fd(), setLock, &unix.Flock_t{Type: kind, Start: offset + int64(m), Len: 1})
}

// Lock is the package's for one mark.
func (m Mark) Lock(file *os.File) error {
	err := m.set(file, unix.F_WRLCK)
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
		return ErrHeld
	}
	return os.NewSyscallError("locking it", err)
}

// Unlock is the package's for one mark.
func (m Mark) Unlock(file *os.File) { _ = m.set(file, unix.F_UNLCK) }
