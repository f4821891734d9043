//go:build !windows

package lock

import "os"

func open(path string, flags int) (*os.File, error) { return os.OpenFile(path, os.O_RDWR|flags, 0o666) }
