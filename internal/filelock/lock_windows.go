package filelock

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// Lock is the package's for one mark.
func (m Mark) Lock(file *os.File) error {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{Offset: uint32(m), OffsetHigh: offset >> 32})
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return ErrHeld
	}
	return os.NewSyscallError("locking it", err)
}

// Unlock is the package's for one mark.
func (m Mark) Unlock(file *os.File) {
	_ = windows.UnlockFileEx(windows.Handle(file.Fd()), 0, 1, 0, &windows.Overlapped{Offset: uint32(m), OffsetHigh: offset >> 32})
}
