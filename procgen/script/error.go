package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Place is where something stands in a script.
type Place struct {
	File string
	Line int // from 1; 0 for the file as a whole
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Short is String without the file's folder.
func (p Place) Short() string { return Place{baseName(p.File), p.Line}.String() }

// An Error is why a script did not run to its end.
type Error struct {
	Place
	Message string
	Callers []Place  // the calls and loads that led there, innermost first
	Paths   []string // every file that was read or looked for: a change to one may mend it
	Output  []string // what it had printed
}

func (e *Error) Error() string {
	text := e.String() + ": " + e.Message
	for _, caller := range e.Callers {
		text += "\n  from " + caller.String()
	}
	return text
}

const (
	maxCallers      = 6
	maxMessageRunes = 2000
)

func placeOf(p syntax.Position) Place { return Place{p.Filename(), int(p.Line)} }

// explain finds the innermost place and cause of an error, which may have come through loads and models.
func explain(main string, err, stopped error) *Error {
	var places []Place // outermost first
	message := ""
	for ; err != nil; err = errors.Unwrap(err) {
		switch e := err.(type) { //nolint:errorlint // each link of the chain is looked at in turn
		case *starlark.EvalError:
			places, message = places[:0], e.Msg
			for _, frame := range e.CallStack {
				if frame.Pos.Line > 0 {
					places = append(places, placeOf(frame.Pos))
				}
			}
		case syntax.Error:
			places, message = append(places, placeOf(e.Pos)), e.Msg
		case resolve.ErrorList:
			places, message = append(places, placeOf(e[0].Pos)), e[0].Msg
		default:
			if message == "" {
				message = e.Error()
			}
		}
	}
	if stopped != nil {
		message = stopped.Error()
	} else if strings.Contains(message, "Starlark stack overflow") {
		message = "the script was stopped because its functions call each other without end"
	}
	fault := &Error{Place: Place{File: main}, Message: fmt.Sprintf("%.*s", maxMessageRunes, message)}
	slices.Reverse(places)
	if places = slices.Compact(places); len(places) > 0 {
		fault.Place, fault.Callers = places[0], places[1:min(len(places), 1+maxCallers)]
	}
	return fault
}
