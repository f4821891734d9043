package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// patience is how long a reader gets to let go. Virus scanners and indexers open every new file for a moment.
const patience = 2 * time.Second

// Rename moves a file over another. Windows refuses while any program has either open, so it tries for a while.
func Rename(from, to string) error {
	for end := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		err := os.Rename(from, to)
		if !errors.Is(err, windows.ERROR_ACCESS_DENIED) && !errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
			return err
		}
		if time.Now().After(end) {
			return fmt.Errorf("another program has it open, or it is read-only (%w)", errors.Unwrap(err))
		}
	}
}
