package reference

import (
	"fmt"
	"slices"
	"strings"
)

// Bash gives the completion script for bash. It needs nothing from the bash-completion package.
func (g Grammar) Bash() string {
	var names []string
	var flags, values strings.Builder
	for _, c := range append([]command{{name: "*", flags: g.flags}}, g.commands...) {
		var all, valued []string
		for _, o := range c.flags {
			if all = append(all, "--"+o.name); o.value != "" {
				valued = append(valued, "--"+o.name)
			}
			bashValue(&values, c.name+":--"+o.name, o)
		}
		for i, o := range c.arguments {
			bashValue(&values, fmt.Sprintf("%s:%d", c.name, i), o)
		}
		if c.name != "*" {
			names = append(names, c.name)
		}
		fmt.Fprintf(&flags, "  case $1 in %s) flags+=' %s' valued+='%s ' ;; esac\n", c.name, strings.Join(all, " "), strings.Join(valued, " "))
	}
	for i, o := range g.implied.arguments {
		o.words = slices.Concat(names, o.words)
		bashValue(&values, fmt.Sprintf(":%d", i), o)
	}
	return fmt.Sprintf(bashScript, &flags, strings.Join(names, "|"), &values)
}

// bashValue writes the case that completes an option's value, if anything does.
func bashValue(script *strings.Builder, pattern string, o option) {
	var steps []string
	if len(o.words) > 0 {
		steps = append(steps, "_karst_words '"+strings.Join(o.words, " ")+"'")
	}
	if o.files {
		steps = append(steps, "_karst_files '"+strings.Join(o.extensions, "|")+"'")
	}
	if o.folders {
		steps = append(steps, "_karst_files /")
	}
	if steps != nil {
		fmt.Fprintf(script, "    %s) %s ;;\n", pattern, strings.Join(steps, "; "))
	}
}

const bashScript = `# Completion for karst, written by: karst completion bash

_karst_flags() {
  flags='' valued=' '
%s}

_karst_words() {
  local word
  for word in $1; do
    [[ $word == "$typed"* ]] && COMPREPLY+=("$word")
  done
}

# Offers folders, and the files that have one of the extensions, or any if none is given.
_karst_files() {
  local file start=${typed#[\"\']} wanted="\.($1)$"
  compopt -o filenames 2>/dev/null
  while IFS= read -r file; do
    [[ -z $1 || -d ${file/#\~/$HOME} || $file =~ $wanted ]] && COMPREPLY+=("$file")
  done < <(compgen -f -- "${start//\\/}")
}

_karst() {
  local typed=${COMP_WORDS[COMP_CWORD]} command='' flag='' joined='' place=0 flags valued word i
  _karst_flags ''
  # Bash makes words of their own of = and :, as in --region=0,0,0:8,8,8.
  for ((i = 1; i < COMP_CWORD; i++)); do
    word=${COMP_WORDS[i]}
    if [[ $word == [=:] ]]; then
      [[ $flag ]] || joined=1
    elif [[ $flag$joined ]]; then
      flag='' joined=''
    elif [[ $word == -* ]]; then
      [[ $valued == *" $word "* ]] && flag=$word
    elif [[ -z $command && $place == 0 && $word =~ ^(%s)$ ]]; then
      command=$word
      _karst_flags "$command"
    else
      ((++place))
    fi
  done
  COMPREPLY=()
  [[ $flag && $typed == = ]] && typed=''
  [[ $joined ]] && return 0
  if [[ -z $flag && $typed == -* ]]; then
    _karst_words "$flags"
    return 0
  fi
  case $command:${flag:-$place} in
%s  esac
  return 0
}

complete -F _karst karst karst-cli
`
