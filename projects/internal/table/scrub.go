package table

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"

	"karst/projects/internal/lock"
)

// Scrub zeroes the unused middle of each leaf page. SQLite leaves copies of the rows that it moves
// there, which secure_delete does not reach. It writes only bytes that mean nothing, so it can be cut
// off at any point. The caller must be within an update of the file that has changed nothing.
func Scrub(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer lock.Close(file)
	const leafHeaderBytes = 8
	var entries, page, zeros [pageBytes]byte
	if _, err := file.ReadAt(page[:], 0); err != nil || binary.BigEndian.Uint16(page[16:]) != pageBytes || binary.BigEndian.Uint32(page[52:]) == 0 {
		return err
	}
	for n := int64(0); ; n++ {
		at, entry := (n+1)*pageBytes, n%mapSpan-1
		if entry < 0 {
			_, err = file.ReadAt(entries[:], at)
		} else if kind := entries[entry*mapEntryBytes]; kind == rootPage || kind == branchPage {
			_, err = file.ReadAt(page[:], at)
			start, end := leafHeaderBytes+2*int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
			if err == nil && page[0] == leafType && start < end && end <= pageBytes && !bytes.Equal(page[start:end], zeros[start:end]) {
				_, err = file.WriteAt(zeros[start:end], at+int64(start))
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
