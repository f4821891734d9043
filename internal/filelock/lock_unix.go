//go:build linux || darwin

package filelock

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// set uses a lock of the open file description. Unlike a plain fcntl lock it also
// excludes this process, and unlike flock it never meets SQLite's locks, on NFS or macOS.
func set(file *os.File, kind int16) error {
	return unix.FcntlFlock(file.Fd(), setLock, &unix.Flock_t{Type: kind, Start: offset, Len: 1})
}

// Lock takes the file without waiting, or returns [ErrHeld]. It must be open for writing.
func Lock(file *os.File) error {
	err := set(file, unix.F_WRLCK)
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
		return ErrHeld
	}
	return os.NewSyscallError("locking it", err)
}

// Unlock lets go of the file, as closing it does.
func Unlock(file *os.File) { _ = set(file, unix.F_UNLCK) }
