package reference

import (
	"fmt"
	"slices"
	"strings"
)

// Zsh gives the completion function for zsh. It works from a folder of fpath, as _karst, or sourced.
func (g Grammar) Zsh() string {
	var names, cases strings.Builder
	for _, c := range g.commands {
		fmt.Fprintf(&names, "\n    %s", quoted(c.name+":"+firstSentence(c.help)))
		specs := slices.Concat([]string{"$common"}, zshFlags(c.flags))
		for _, o := range c.arguments {
			colons := "::"
			if o.required {
				colons = ":"
			}
			specs = append(specs, quoted(colons+o.name+":"+zshAction(o)))
		}
		fmt.Fprintf(&cases, "    %s)\n      _arguments -S %s ;;\n", c.name, strings.Join(specs, " \\\n        "))
	}
	first := option{}
	if len(g.implied.arguments) > 0 {
		first = g.implied.arguments[0]
	}
	return fmt.Sprintf(zshScript, strings.Join(zshFlags(g.flags), "\n    "), &names, zshAction(first), &cases)
}

func zshFlags(flags []option) (specs []string) {
	escape := strings.NewReplacer(`\`, `\\`, ":", `\:`, "[", `\[`, "]", `\]`).Replace
	for _, o := range flags {
		spec, help := "--"+o.name, "["+escape(firstSentence(o.help))+"]"
		if o.repeats {
			spec = "*" + spec
		}
		if o.value == "" {
			specs = append(specs, quoted(spec+help))
		} else {
			specs = append(specs, quoted(spec+"="+help+":"+escape(o.value)+":"+zshAction(o)))
		}
	}
	return specs
}

func zshAction(o option) string {
	files := "_files"
	if len(o.extensions) > 0 {
		files += ` -g "*.(` + strings.Join(o.extensions, "|") + `)(-.)"`
	}
	switch words := strings.Join(o.words, " "); {
	case o.folders:
		return "_files -/"
	case o.files && words != "":
		return "{compadd " + words + "; " + files + "}"
	case o.files:
		return files
	case words != "":
		return "(" + words + ")"
	}
	return " " // zsh then shows the value's name
}

// quoted makes one word of a text, for zsh or fish.
func quoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

const zshScript = `#compdef karst karst-cli
# Completion for karst, written by: karst completion zsh

_karst() {
  local curcontext=$curcontext state state_descr line
  local -A opt_args
  local -a common=(
    %s
  )
  local -a names=(%s
  )
  _arguments -C $common ':command:->first' '*::argument:->rest' && return
  if [[ $state == first ]]; then
    _describe command names
    %s
    return 0
  fi
  [[ $state == rest ]] || return 1
  case $words[1] in
%s  esac
}

if [[ $funcstack[1] == _karst ]]; then
  _karst "$@"
else
  compdef _karst karst karst-cli
fi
`
