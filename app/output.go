package app

import (
	"errors"
	"fmt"
	"io"

	"karst/exchange"
)

// forceFlag belongs to every command that writes a file which the user names.
type forceFlag struct {
	Force bool `help:"Allow it to replace a project, a file that it reads, or a side file that no earlier export to this name wrote."`
}

func (f forceFlag) guard(reads ...string) exchange.Guard {
	return exchange.Guard{Reads: reads, Force: f.Force}
}

// withChoices adds to a refusal the flags that get past it.
func withChoices(err error) error {
	if _, ok := errors.AsType[*exchange.ReplaceError](err); ok {
		return fmt.Errorf("%w. Nothing was written; choose another name, or replace it with --force", err)
	}
	if whole, ok := errors.AsType[*exchange.WholeError](err); ok {
		return fmt.Errorf("%w. --region=%v takes the home region alone, and --region=%v what was made", err, whole.Home, whole.Made)
	}
	return err
}

// A watchedWriter remembers its first failure, so that no command that prints need check.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	if w.err == nil {
		w.err = err
	}
	return n, err
}
