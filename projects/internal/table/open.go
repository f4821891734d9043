// Package table is the container of projects and journals: an SQLite file with
// three tables of checksummed rows. It knows nothing of what the rows mean.
package table

import (
	"bytes"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/mattn/go-sqlite3"

	"karst/projects/internal/lock"
)

// Version is the format that is written, and the newest that is read.
const Version = 2

// A Format is an SQLite application id.
type Format uint32

// The two kinds of file.
const (
	Project Format = 0x4b525354 // "KRST"
	Journal Format = 0x4b52534a // "KRSJ"
)

const (
	pageBytes   = 4096
	headerBytes = 100
	magic       = "SQLite format 3\x00"
	// busyMilliseconds is how long a reader and a writer wait for each other.
	busyMilliseconds = 60_000
)

// Create fills the empty file at path. Nothing is synced: the caller does that
// before it gives the file its real name.
func (f Format) Create(path string, fill func(*Tx) error) error {
	return Explain(transact(path, "mode=rw&_sync=OFF&_journal=OFF", func(db *sql.DB) error {
		_, err := db.Exec(fmt.Sprintf("PRAGMA page_size=%d; PRAGMA auto_vacuum=FULL; PRAGMA application_id=%d; PRAGMA user_version=%d",
			pageBytes, f, Version))
		return err
	}, func(t *Tx) error {
		for _, name := range names {
			if _, err := t.tx.Exec(name.schema()); err != nil {
				return err
			}
		}
		return fill(t)
	}))
}

// Update changes a file in one transaction, which is durable when it returns.
// It first plays any rollback file, whichever file that came from.
func (f Format) Update(path string, change func(*Tx) error) error {
	return Explain(f.use(path, "mode=rw&_sync=EXTRA&_txlock=immediate", change))
}

// RollBack plays a file's rollback file into it, and removes that.
func (f Format) RollBack(path string) error { return f.Update(path, func(*Tx) error { return nil }) }

// View reads a file as it is at one moment, whoever else is writing it. It changes
// nothing, so it gives [ErrInterrupted] where a write has left a rollback file.
func (f Format) View(path string, read func(*Tx) error) error {
	err := f.use(path, "mode=ro", read)
	if needsRollback(err) {
		if _, err := f.inspect(path); err != nil && !errors.Is(err, ErrTruncated) {
			return Explain(err)
		}
		return fmt.Errorf("%w (%s)", ErrInterrupted, err.Error())
	}
	return Explain(err)
}

// ViewAlone reads a file as if it had no rollback file. It takes no lock.
func (f Format) ViewAlone(path string, read func(*Tx) error) error {
	return Explain(f.use(path, "mode=ro&immutable=1", read))
}

func needsRollback(err error) bool {
	var e sqlite3.Error
	return errors.As(err, &e) && (e.Code == sqlite3.ErrReadonly || e.Code == sqlite3.ErrCantOpen || e.Code == sqlite3.ErrIoErr)
}

// Writes returns SQLite's count of the transactions that have changed a file.
func Writes(path string) (uint32, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer lock.Close(file)
	var count [4]byte
	if _, err = file.ReadAt(count[:], 24); errors.Is(err, io.EOF) {
		err = ErrTruncated
	}
	return binary.BigEndian.Uint32(count[:]), err
}

// Rollback returns the name of the file that SQLite keeps beside path during a write.
func Rollback(path string) string { return path + "-journal" }

// Copy durably copies a file to a name that must be free.
func Copy(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer lock.Close(source)
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	if err = errors.Join(err, target.Sync(), target.Close()); err != nil {
		_ = os.Remove(to)
	}
	return err
}

// use runs do on a file of this format.
func (f Format) use(path, options string, do func(*Tx) error) error {
	if info, err := os.Stat(path); err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return fmt.Errorf("%w: it is not a file", ErrNotProject)
	}
	begun := false
	err := transact(path, options, nil, func(t *Tx) error {
		// The first query takes SQLite's lock; only then does the header hold still.
		if err := t.readSchema(); err != nil {
			return err
		}
		begun = true
		odd, err := f.inspect(path)
		if err != nil {
			return err
		}
		t.odd = t.odd || odd
		return do(t)
	})
	if err == nil || begun || needsRollback(err) {
		return err
	}
	var e sqlite3.Error
	if errors.As(err, &e) && e.Code == sqlite3.ErrBusy {
		return err
	}
	if _, reason := f.inspect(path); reason != nil {
		return reason
	}
	if e.Code == sqlite3.ErrError || e.Code == 0 {
		return fmt.Errorf("%w: its structure cannot be read", ErrDamaged)
	}
	return err
}

// inspect reads the header. It is odd if SQLite accepts it but Karst did not write it so.
func (f Format) inspect(path string) (odd bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer lock.Close(file)
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	header := make([]byte, headerBytes)
	n, err := io.ReadFull(file, header)
	number := func(at int) int64 { return int64(binary.BigEndian.Uint32(header[at:])) }
	wanted := number(28) * int64(binary.BigEndian.Uint16(header[16:]))
	switch known := min(n, len(magic)); {
	case err != nil && n == 0 && !errors.Is(err, io.EOF):
		return false, err
	case n == 0:
		return false, fmt.Errorf("%w: it is empty", ErrNotProject)
	case string(header[:known]) != magic[:known]:
		return false, ErrNotProject
	case n < headerBytes:
		return false, fmt.Errorf("%w (it has only %d bytes)", ErrTruncated, n)
	case number(68) != int64(f):
		return false, ErrNotProject
	case number(60) > Version:
		return false, fmt.Errorf("%w (its format is %d, and this one reads up to %d)", ErrNewer, number(60), Version)
	case info.Size() < wanted:
		return false, fmt.Errorf("%w (it has %d of %d bytes)", ErrTruncated, info.Size(), wanted)
	}
	// Bytes 18 to 23 are the rollback journal mode, no reserved space, and SQLite's fixed fractions.
	// SQLite shortens a file only after it has committed, so a kill can leave whole pages beyond the end.
	return !bytes.Equal(header[18:24], []byte{1, 1, 0, 64, 32, 32}) || number(60) == 0 || (info.Size()-wanted)%pageBytes != 0, nil
}

func transact(path, options string, prepare func(*sql.DB) error, do func(*Tx) error) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: fmt.Sprintf("%s&_busy_timeout=%d&_mutex=no", options, busyMilliseconds),
	}
	defer lock.Guard()()
	db, err := sql.Open("sqlite3", address.String())
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	db.SetMaxOpenConns(1)
	// secure_delete zeroes what is deleted. Without fullfsync, macOS leaves a synced write in the drive's cache.
	if _, err := db.Exec("PRAGMA cell_size_check=ON; PRAGMA trusted_schema=OFF; PRAGMA secure_delete=ON; PRAGMA fullfsync=ON"); err != nil {
		return err
	}
	if prepare != nil {
		if err := prepare(db); err != nil {
			return err
		}
	}
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	t := &Tx{tx: tx, path: absolute, roots: map[Name]int64{}, statements: map[string]*sql.Stmt{}}
	if err := do(t); err != nil || len(t.statements) == 0 {
		return err
	}
	return tx.Commit()
}
