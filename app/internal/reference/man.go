package reference

import (
	"fmt"
	"regexp"
	"strings"

	"karst/internal/version"
)

// Man gives the man page, in roff.
func (g Grammar) Man() string {
	var page strings.Builder
	fmt.Fprintf(&page, manHead, version.Date, version.Number, roff(g.summary))
	for _, paragraph := range preface {
		fmt.Fprintf(&page, ".PP\n%s\n", roff(paragraph))
	}
	entry := func(name string, o option) {
		help := o.help
		if o.usual != "" {
			help += " The default is `" + o.usual + "`."
		}
		if o.value != "" {
			name += `\fI` + roff(o.value) + `\fR`
		}
		fmt.Fprintf(&page, ".TP\n%s\n%s\n", strings.TrimSpace(name), roff(help))
	}
	flags := func(flags []option) {
		for _, o := range flags {
			entry(roff("`"+strings.Join(o.spellings(), "`, `")+"` "), o)
		}
	}
	page.WriteString(".SH OPTIONS\nEvery command takes these.\n")
	flags(g.flags)
	page.WriteString(".SH COMMANDS\n")
	for _, c := range g.commands {
		fmt.Fprintf(&page, ".SS karst %s\n%s\n", roff(c.usage()), roff(c.help))
		for _, o := range c.arguments {
			entry("", o)
		}
		flags(c.flags)
	}
	return page.String() + manFoot
}

var (
	code    = regexp.MustCompile("`([^`]*)`")
	request = regexp.MustCompile(`(?m)^[.']`) // roff would take such a line for a request
)

// roff escapes text, and sets what is in backquotes in bold.
func roff(text string) string {
	text = strings.NewReplacer(`\`, `\e`, "-", `\-`).Replace(text)
	return code.ReplaceAllString(request.ReplaceAllString(text, `\&$0`), `\fB$1\fR`)
}

const manHead = `.TH KARST 1 %s "Karst %s" "User Commands"
.nh
.ad l
.SH NAME
karst, karst\-cli \- voxel world editor with a live path tracer
.SH SYNOPSIS
.B karst
.RB [ \-\-error\-dialog ]
.RI [ WORLD ]
.br
.B karst
.IR COMMAND " [" OPTION "]... [" ARGUMENT ]...
.br
.B karst\-cli
.IR COMMAND " [" OPTION "]... [" ARGUMENT ]...
.SH DESCRIPTION
%s
With
.B \-\-error\-dialog
as its first argument, it shows a failure in a message box too.
`

const manFoot = `.SH FILES
These follow the XDG base directory variables.
.B karst doctor
prints the folders in use.
.TP
.I \(ti/.config/karst
Preferences and keys.
.TP
.I \(ti/.local/share/karst
Your prefabs and looks.
.TP
.I \(ti/.local/state/karst
Recovery journals of unsaved work, and crash reports.
.TP
.I \(ti/.cache/karst
Compiled kernels, and chunks that did not fit in RAM. It may be removed while Karst is closed.
.SH EXAMPLES
Make a cavern, take its picture, and export a part of it:
.PP
.RS
.nf
karst new cave.karst \-\-template cavern \-\-seed 7
karst render cave.karst cave.png \-\-size 1920x1080
karst export cave.karst hall.glb \-\-region=\-64,\-64,\-32:64,64,64
.fi
.RE
.SH SEE ALSO
The manual starts at
.IR share/doc/karst/README.md ,
under the prefix that Karst is installed in. In the editor, F1 lists the keys.
`
