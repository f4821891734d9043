package reference

import (
	"fmt"
	"strings"
)

// Fish gives the completion script for fish, which offers all files wherever it offers any.
func (g Grammar) Fish() string {
	var script strings.Builder
	line := func(condition, rest string) {
		fmt.Fprintf(&script, "    complete -c $program%s %s\n", condition, rest)
	}
	flags := func(condition string, flags []option) {
		for _, o := range flags {
			line(condition, "-l "+o.name+fishValue(o)+" -d "+quoted(firstSentence(o.help)))
		}
	}
	var names []string
	flags("", g.flags)
	for _, c := range g.commands {
		names = append(names, c.name)
		line(` -n "not __fish_seen_subcommand_from $names"`, "-a "+c.name+" -d "+quoted(firstSentence(c.help)))
		within := " -n '__fish_seen_subcommand_from " + c.name + "'"
		flags(within, c.flags)
		if len(c.arguments) == 0 {
			line(within, "-f")
		}
		for _, o := range c.arguments {
			if !o.files {
				line(within, "-f -a "+quoted(strings.Join(o.words, " ")))
			}
		}
	}
	return fmt.Sprintf(fishScript, strings.Join(names, " "), &script)
}

func fishValue(o option) (switches string) {
	switch {
	case o.value == "":
		return ""
	case o.folders:
		return " -x -a '(__fish_complete_directories)'"
	case o.files:
		switches = " -r -F"
	default:
		switches = " -x"
	}
	if len(o.words) > 0 {
		switches += " -a " + quoted(strings.Join(o.words, " "))
	}
	return switches
}

const fishScript = `# Completion for karst, written by: karst completion fish

set -l names %s
for program in karst karst-cli
    complete -c $program -e
%send
`
