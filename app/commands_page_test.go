package app

import (
	"cmp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"karst/internal/doctest"
)

// commandsPreface has ~ where the page has a backquote.
const commandsPreface = `# Commands

<!-- Made from the command line's grammar by: go test ./app -run TestTheCommandsPage -update -->

~karst~ has every command. ~karst-cli~ has all but the editor's window, and needs no X11 or GTK. ~karst COMMAND --help~
prints what is on this page.

A world is a ~.karst~ project or a ~.vox~ file. Coordinates are voxels, with Z up. Give a value that begins with a minus
after an equals sign, as in ~--at=-5,0,0~.

Results go to standard output, and progress and warnings to standard error. The exit status is 0 for success, 1 for a
failure and 2 for wrong usage.

## Flags of every command

`

// optionTable lists a command's own arguments and flags.
func optionTable(n *kong.Node) string {
	var rows string
	for _, argument := range n.Positional {
		rows += doctest.Row("`"+strings.ToUpper(argument.Name)+"`", "", argument.Help)
	}
	for _, f := range n.Flags {
		name, help := "--"+f.Name, f.Help
		if !f.IsBool() {
			name += " " + cmp.Or(f.PlaceHolder, strings.ToUpper(f.Name))
		}
		if len(f.Envs) > 0 {
			help += " Or set `" + strings.Join(f.Envs, "` or `") + "`."
		}
		if f.Required {
			help += " Required."
		}
		if !f.Hidden {
			rows += doctest.Row("`"+name+"`", f.Default, help)
		}
	}
	if rows == "" {
		return ""
	}
	return doctest.Head("option", "default", "meaning") + rows
}

func TestTheCommandsPage(t *testing.T) {
	root := newParser(new(commandLine), new(env)).Model.Node
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(commandsPreface, "~", "`"))
	page.WriteString(optionTable(root))
	for _, c := range root.Leaves(true) {
		usage := "karst " + c.Path()
		for _, argument := range c.Positional {
			if name := strings.ToUpper(argument.Name); argument.Required {
				usage += " " + name
			} else {
				usage += " [" + name + "]"
			}
		}
		page.WriteString("\n## " + c.Path() + "\n\n`" + usage + "`\n\n" + c.Help + "\n")
		if table := optionTable(c); table != "" {
			page.WriteString("\n" + table)
		}
	}
	doctest.Check(t, "../docs/commands.md", page.String())
}
