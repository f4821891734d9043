// Package reference writes what is derived from the command line's grammar: the page of commands,
// the man page, and completion for three shells.
package reference

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// A Grammar is a command line, as much of it as users are told.
type Grammar struct {
	summary  string
	flags    []option // of every command
	commands []command
	implied  command // the one whose name may be left out
}

type command struct {
	name, help       string
	arguments, flags []option
}

// An option is a flag or a positional argument.
type option struct {
	name, short string // without dashes
	value       string // what stands for its value; empty for a switch
	help, usual string
	required    bool
	repeats     bool

	// What completes its value.
	words      []string
	files      bool
	extensions []string // without the dot; none is any file
	folders    bool
}

// Of reads a parser's model.
func Of(model *kong.Application) Grammar {
	g := Grammar{summary: model.Help, flags: flagsOf(model.Node)}
	for _, node := range model.Leaves(true) {
		c := command{name: node.Name, help: node.Help, flags: flagsOf(node)}
		for _, argument := range node.Positional {
			o := optionOf(argument, strings.ToUpper(argument.Name))
			o.files = o.words == nil
			c.arguments = append(c.arguments, o)
		}
		g.commands = append(g.commands, c)
		if node == model.DefaultCmd {
			g.implied = c
		}
	}
	return g
}

func flagsOf(node *kong.Node) (flags []option) {
	for _, f := range node.Flags {
		if f.Hidden {
			continue
		}
		o := option{name: f.Name, help: f.Help}
		if !f.IsBool() {
			o = optionOf(f.Value, cmp.Or(f.PlaceHolder, strings.ToUpper(f.Name)))
		}
		if f.Short != 0 {
			o.short = string(f.Short)
		}
		if len(f.Envs) > 0 {
			o.help += " Or set `" + strings.Join(f.Envs, "` or `") + "`."
		}
		if f.Required {
			o.help += " Required."
		}
		flags = append(flags, o)
	}
	return flags
}

// The help already lists each option's choices and types of file, so completion offers just those.
var (
	listed    = regexp.MustCompile(`(?i)\b(?:one|some) of ((?:[a-z][a-z0-9-]*(?:, | or | and ))+(?:[a-z][a-z0-9-]*\.)?)`)
	between   = regexp.MustCompile(`, | or | and |\.`)
	extension = regexp.MustCompile(`(?:^FILE| )\.([a-z]+)\b`)
)

func optionOf(v *kong.Value, placeholder string) option {
	o := option{name: v.Name, value: placeholder, help: v.Help, usual: v.Default, required: v.Required, repeats: v.IsCumulative()}
	switch list := listed.FindStringSubmatch(v.Help); {
	case v.Enum != "":
		o.words = v.EnumSlice()
	case strings.Contains(placeholder, "|"):
		o.words = strings.Split(placeholder, "|")
	case list != nil:
		o.words = strings.Fields(between.ReplaceAllString(list[1], " "))
	}
	o.words = slices.DeleteFunc(o.words, func(word string) bool { return word == "" })
	o.folders = placeholder == "FOLDER"
	o.files = strings.HasPrefix(placeholder, "FILE") || strings.Contains(v.Help, "or a .")
	for _, match := range extension.FindAllStringSubmatch(placeholder+" "+v.Help, -1) {
		if !slices.Contains(o.extensions, match[1]) {
			o.extensions = append(o.extensions, match[1])
		}
	}
	return o
}

// usage gives the command and its arguments, as in "edit [WORLD]".
func (c command) usage() string {
	usage := c.name
	for _, argument := range c.arguments {
		if argument.required {
			usage += " " + argument.value
		} else {
			usage += " [" + argument.value + "]"
		}
	}
	return usage
}

// spellings gives a flag's names with their dashes.
func (o option) spellings() []string {
	if o.short != "" {
		return []string{"-" + o.short, "--" + o.name}
	}
	return []string{"--" + o.name}
}

// firstSentence is as much of a help text as fits beside a completion.
func firstSentence(help string) string {
	sentence, _, _ := strings.Cut(help+" ", ". ")
	return strings.TrimSpace(sentence)
}

// preface is what the page and the man page say before the commands, in paragraphs. Code is in backquotes.
var preface = []string{
	"`karst` has every command. `karst-cli` has all but the editor's window, and needs no X11 or GTK. `karst COMMAND --help`\n" +
		"prints what is on this page.",
	"A world is a `.karst` project or a `.vox` file. Coordinates are voxels, with Z up.",
	"Results go to standard output, and progress and warnings to standard error. The exit status is 0 for success, 1 for a\n" +
		"failure, such as output that cannot be written, and 2 for wrong usage.",
	"Without `--force`, no command replaces a project or a file that it reads, by any name or link. It refuses before it\n" +
		"writes anything. `import` and `run` exist to change their project, and need no such leave.",
}
