package app

import (
	"io"

	"karst/app/internal/reference"
)

// grammar is the command line as the parser has it.
func grammar() reference.Grammar { return reference.Of(newParser(new(commandLine), new(env)).Model) }

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of bash, zsh or fish. The packages and make install put all three in place."`
}

func (c *completionCommand) Run(e *env) error {
	script := map[string]func(reference.Grammar) string{
		"bash": reference.Grammar.Bash, "zsh": reference.Grammar.Zsh, "fish": reference.Grammar.Fish,
	}[c.Shell]
	_, err := io.WriteString(e.stdout, script(grammar()))
	return err
}

type manCommand struct{}

func (manCommand) Run(e *env) error {
	_, err := io.WriteString(e.stdout, grammar().Man())
	return err
}
