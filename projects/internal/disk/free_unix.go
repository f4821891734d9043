//go:build linux || darwin

package disk

import "golang.org/x/sys/unix"

// Free returns the bytes that can still be written in a folder, if that is known.
func Free(dir string) (bytes uint64, known bool) {
	var s unix.Statfs_t
	if unix.Statfs(dir, &s) != nil || s.Blocks == 0 {
		return 0, false
	}
	return s.Bavail * uint64(s.Bsize), true
}
