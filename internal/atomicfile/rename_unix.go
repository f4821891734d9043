//go:build unix

package atomicfile

import "os"

// Rename moves a file over another, whoever has either open.
func Rename(from, to string) error { return os.Rename(from, to) }
