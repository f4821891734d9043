// Package filelock marks an open file as in use, to this process and to others.
// The system drops the mark when its process dies.
package filelock

import "errors"

// offset is the byte that is locked. It lies beyond any file's contents, because
// Windows refuses reads of locked bytes, and beyond the bytes that SQLite locks.
const offset = 1 << 62

// ErrHeld is returned for a file that someone else has taken.
var ErrHeld = errors.New("it is open in another Karst; close it there first")
