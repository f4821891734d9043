package app

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"karst/internal/atomicfile"
	"karst/projects"
	"karst/scene"
	"karst/tools/merge"
)

type gitSetupCommand struct {
	Folder string `arg:"" optional:"" default:"." help:"A folder of the repository. By default the current one."`
}

// gitAttributes turns off the conversion of line ends too, which would damage a project.
const gitAttributes = "*.karst diff=karst merge=karst -text"

func (c *gitSetupCommand) git(e *env, arguments ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(e.ctx, "git", arguments...)
	cmd.Dir, cmd.Stderr = c.Folder, &complaint
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not installed, or is not on the PATH")
	} else if err != nil {
		return "", fmt.Errorf("%s: git says: %s", c.Folder, cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

func (c *gitSetupCommand) Run(e *env) error {
	if info, err := os.Stat(c.Folder); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder; name one that is in a git repository", c.Folder)
	}
	top, err := c.git(e, "rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	program, err := thisProgram()
	if err != nil {
		return err
	}
	// Git gives each command to a shell, on Windows too. It quotes the path that it puts for %P.
	karst := "'" + strings.ReplaceAll(filepath.ToSlash(program), "'", `'\''`) + "'"
	for _, setting := range [][2]string{
		{"diff.karst.command", karst + " git-diff --"},
		{"diff.karst.textconv", karst + " git-text --"},
		{"merge.karst.name", "Karst's merge of projects"},
		{"merge.karst.driver", strings.ReplaceAll(karst, "%", "%%") + " merge --path=%P -- %O %A %B"},
	} {
		if _, err := c.git(e, "config", "--local", "--replace-all", setting[0], setting[1]); err != nil {
			return err
		}
	}
	path := filepath.Join(top, ".gitattributes")
	added, err := addLine(path, gitAttributes)
	if err != nil {
		return err
	}
	if filter, _ := c.git(e, "check-attr", "filter", "--", "a.karst"); strings.HasSuffix(filter, ": lfs") {
		e.warn("Git LFS holds the projects here. It gives a merge pointers in place of files, so git merge will refuse them")
	}
	if e.printf("git in %s now compares and merges projects with %s\n", top, program); added {
		e.printf("commit %s, and run karst git-setup once in every other clone\n", path)
	}
	return nil
}

// thisProgram returns the path on the PATH if that leads here, since it outlasts an update.
func thisProgram() (string, error) {
	own, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("the path of this program is not known: %w", err)
	}
	if found, err := exec.LookPath(filepath.Base(own)); err == nil && filepath.IsAbs(found) {
		a, errA := os.Stat(found)
		if b, errB := os.Stat(own); errA == nil && errB == nil && os.SameFile(a, b) {
			return found, nil
		}
	}
	return own, nil
}

// addLine appends one to a file of attributes, with the line ends that it has, unless it is the last there about its pattern.
func addLine(path, line string) (added bool, err error) {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if bytes.IndexByte(old, 0) >= 0 {
		return false, fmt.Errorf("%s is not UTF-8, so git cannot read it; save it as that, and try again", path)
	}
	text, wanted := string(old), strings.Fields(line)
	for _, own := range slices.Backward(strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n")) {
		if words := strings.Fields(own); slices.Equal(words, wanted) {
			return false, nil
		} else if len(words) > 0 && (words[0] == wanted[0] || words[0] == "*") {
			break
		}
	}
	end := "\n"
	if strings.Contains(text, "\r\n") {
		end = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += end
	}
	return true, atomicfile.WriteBytes(path, []byte(text+line+end))
}

// Git stops at a driver that fails, so these two print a file's fault in place of its contents.

// gitDiffCommand takes what git gives an external diff: a path and, unless that is unmerged, the old and the new file, each with
// its hash and its mode. For a renamed file the new path and a description follow.
type gitDiffCommand struct {
	Arguments []string `arg:""`
}

func (c *gitDiffCommand) Run(e *env) error {
	const unmerged, changed, renamed = 1, 7, 9
	args := c.Arguments
	switch len(args) {
	case unmerged:
		e.printf("%s is not merged; karst conflicts lists what is left\n", args[0])
		return nil
	case changed:
		args = append(args, args[0])
	case renamed:
	default:
		return usagef("git-diff is for git to run; use karst diff")
	}
	e.printf("diff --karst a/%s b/%s\n", args[0], args[7])
	if err := c.print(e, args[7], args[1], args[4]); err != nil {
		e.printf("cannot be compared: %s\n", strings.NewReplacer(args[1], "the old one", args[4], "the new one").Replace(err.Error()))
	}
	return e.ctx.Err()
}

func (c *gitDiffCommand) print(e *env, at, old, now string) error {
	const absent = "/dev/null" // on Windows too
	if old != absent && now != absent {
		docs, err := e.readVersions(at, old, now)
		if err != nil {
			return err
		}
		d, err := e.diff(docs[0], docs[1])
		if err == nil {
			e.printDiff(d)
		}
		return err
	}
	how, path := "new", now
	if now == absent {
		how, path = "deleted", old
	}
	d, err := readTip(e, at, path)
	if err == nil {
		e.printf("%-10s a project with layers: %d, objects: %d, materials: %d\n", how, len(d.World.Layers), d.Objects.Len(), len(d.World.Materials)-1)
	}
	return err
}

func readTip(e *env, at, path string) (*scene.Document, error) {
	states, err := await(e.ctx, func() ([]projects.State, error) { return projects.ReadTogether(at, path) })
	if err != nil {
		return nil, err
	}
	return states[0].Document(), nil
}

// gitTextCommand is what git log -p, git show and git blame read a project through.
type gitTextCommand struct {
	File string `arg:""`
}

func (c *gitTextCommand) Run(e *env) error {
	d, err := readTip(e, c.File, c.File)
	if err != nil {
		e.printf("%s\n", strings.ReplaceAll(err.Error(), c.File, "this file"))
		return e.ctx.Err()
	}
	return merge.List(e.ctx, e.stdout, d)
}
