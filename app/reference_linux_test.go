package app

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"karst/internal/version"
	"karst/procgen"
	"karst/render/look"
)

// tool runs a program that scripts/setup installs for the tests, and returns all that it printed.
func tool(t *testing.T, name string, args ...string) string {
	t.Helper()
	child := exec.Command("timeout", append([]string{"120", name}, args...)...)
	home := t.TempDir()
	child.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "LC_ALL=C.UTF-8", "TERM=dumb"}
	out, err := child.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
	return string(out)
}

func TestVersionNeedsNoCommand(t *testing.T) {
	if got := succeed(t, "--version"); !strings.HasPrefix(got, "karst "+version.Number+" (") || strings.Count(got, "\n") != 1 {
		t.Errorf("got %q", got)
	}
}

func TestTheManPageIsSoundAndHasEveryFlag(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "karst.1", succeed(t, "man"))
	overstrike := regexp.MustCompile(".\b")
	page := overstrike.ReplaceAllString(tool(t, "mandoc", "-W", "warning,stop", "-T", "ascii", "-O", "width=999", "karst.1"), "")
	for _, c := range newParser(new(commandLine), new(env)).Model.Leaves(true) {
		_, section, _ := strings.Cut(page, "\n   karst "+c.Name)
		section, _, _ = strings.Cut(section, "\n   karst ")
		section = strings.Join(strings.Fields(section), " ")
		for _, f := range slices.Concat(c.Flags, []*kong.Flag{{Value: &kong.Value{Help: c.Help}}}) {
			if !strings.Contains(section, f.Help) || f.Name != "" && !strings.Contains(section, "--"+f.Name) {
				t.Errorf("%s lacks --%s: %s", c.Name, f.Name, f.Help)
			}
		}
	}
}

// Each of these scripts prints what its shell offers for each line that it is given, and then "--- end".
var completers = map[string]string{
	// Readline makes a word of each = and :, and leaves backslashes in.
	"bash": `source ./script
for line; do
  read -ra COMP_WORDS <<<"$(sed 's/[=:]/ & /g; s/\\ /\\_/g' <<<"$line")"
  COMP_WORDS=("${COMP_WORDS[@]//\\_/\\ }")
  [[ $line == *' ' ]] && COMP_WORDS+=('')
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _karst; printf '%s\n' "${COMPREPLY[@]}" '--- end'
done`,
	"fish": `source ./script
for line in $argv
  complete -C $line | string replace -r '\t.*' '' | string replace -r '^--[a-z-]*=' ''; echo '--- end'
end`,
	// zsh completes only on a terminal. Its compadd is wrapped to note the matches.
	"zsh": `zmodload zsh/zpty
cp script ~/_karst
cat >~/.zshrc <<'END'
fpath=(~ $fpath); autoload -U compinit; compinit -u -D
compadd() {
  local -a found
  [[ ${@[1,(i)(-|--)]} == *-[ODA]\ * ]] || { builtin compadd -O found "$@"; print -rl -- ${(Q)found} >>~/offers }
  builtin compadd "$@"
}
offer() { _main_complete; print -- '--- end' >>~/offers; compstate[insert]= compstate[list]= }
zle -C offer complete-word offer; bindkey -e; bindkey '^I' offer
zle-line-init() { print ready }; zle -N zle-line-init
END
zpty shell zsh -d -i
zpty -r shell drawn '*ready*'
for line; do zpty -w -n shell "$line"$'\t\C-u'; done
zpty -w shell exit
zpty -r shell >/dev/null
cat ~/offers`,
}

func TestEachShellCompletesCommandsFlagsChoicesAndFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a b.karst", "model.vox", "notes.txt", "tower.star"} {
		writeFile(t, name, "")
	}
	must(0, os.MkdirAll(filepath.Join("shelf", "inner"), 0o700))
	var templates []string
	for _, template := range procgen.Templates() {
		templates = append(templates, template.Name)
	}
	cases := []struct {
		line   string
		offers []string
		never  string
		only   bool // fish offers every file wherever it offers any
	}{
		{line: "karst ", offers: []string{"new", "render", "doctor", "model.vox"}, never: "--json"},
		{line: "karst-cli re", offers: []string{"reach", "render"}, never: "new"},
		{line: "karst --v", offers: []string{"--validate", "--version"}, never: "--view"},
		{line: "karst --gpu 0 render model.vox --v", offers: []string{"--validate", "--view"}},
		{line: "karst info --", offers: []string{"--json", "--region", "--ram"}, never: "--look"},
		{line: "karst new --template ", offers: templates, never: "model.vox"},
		{line: "karst new --template=ca", offers: []string{"cavern", "castle"}, never: "rock"},
		{line: "karst render --look ", offers: look.PresetNames(), never: "one"},
		{line: "karst import --up ", offers: []string{"y", "z"}},
		{line: "karst completion ", offers: []string{"bash", "zsh", "fish"}, never: "model.vox"},
		{line: "karst info --frame ", never: "model.vox"},
		{line: "karst run --prefabs ", offers: []string{"shelf"}, never: "model.vox"},
		{line: `karst check a\ b`, offers: []string{"a b.karst"}},
		{line: "karst info --region=0,0,0:8,8,8 ", offers: []string{"a b.karst", "model.vox"}, never: "notes.txt", only: true},
		{line: "karst run --seed 3 x.karst ", offers: []string{"tower.star"}, never: "a b.karst", only: true},
	}
	for shell, completer := range completers {
		t.Run(shell, func(t *testing.T) {
			writeFile(t, "script", succeed(t, "completion "+shell))
			writeFile(t, "completer", completer)
			args := []string{"completer"}
			if shell == "fish" {
				args = []string{"--no-config", "completer"}
			}
			for _, c := range cases {
				args = append(args, c.line)
			}
			answers := strings.Split(tool(t, shell, args...), "--- end\n")
			if len(answers) != len(cases)+1 {
				t.Fatalf("got %q", answers)
			}
			for i, c := range cases {
				got := strings.Split(strings.ReplaceAll(answers[i], "/\n", "\n"), "\n")
				missing := slices.ContainsFunc(c.offers, func(want string) bool { return !slices.Contains(got, want) })
				if missing || c.never != "" && slices.Contains(got, c.never) && (shell != "fish" || !c.only) {
					t.Errorf("%q offers %q", c.line, got)
				}
			}
		})
	}
}
