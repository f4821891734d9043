// Package disk is what saving asks of a file system beyond package os.
package disk

import "os"

// SyncDir makes the renames and removals in a folder durable, where the system can.
func SyncDir(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}
