// Package slurm hands a job array to Slurm, through its own commands, and watches it.
package slurm

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// MaxTasks is the most that Slurm takes in one array, unless it has been set up for more.
const MaxTasks = 1000

// Check says which of Slurm's commands is missing, if one is.
func Check() error {
	for _, name := range []string{"sbatch", "squeue", "scancel"} {
		if _, err := exec.LookPath(name); err != nil {
			return fmt.Errorf("the Slurm command %s is not on the PATH; run this on a machine that can submit jobs", name)
		}
	}
	return nil
}

var (
	nextOption = regexp.MustCompile(`\s+-`)
	// ownOptions would take the array out of Karst's hands.
	ownOptions = regexp.MustCompile(`^(-[aDW]|--(array|chdir|wait|wrap|test-only)(=|$))`)
)

// Options returns sbatch's arguments for options as people type them: "--time=10", "-p gpu", or several in one text.
func Options(typed []string) (args []string, _ error) {
	for _, text := range typed {
		for i, option := range nextOption.Split(strings.TrimSpace(text), -1) {
			if i > 0 {
				option = "-" + option
			}
			name, value, apart := strings.Cut(option, " ")
			switch {
			case len(strings.TrimLeft(name, "-")) == 0 || name[0] != '-':
				return nil, fmt.Errorf("%.60q is not an option of sbatch; those begin with a dash, as --partition=gpu does", option)
			case ownOptions.MatchString(name):
				return nil, fmt.Errorf("sbatch's %.60s cannot be given, as Karst lays out and watches the array itself", name)
			case apart && !strings.Contains(name, "="):
				args = append(args, name, strings.TrimSpace(value))
			default:
				args = append(args, option)
			}
		}
	}
	return args, nil
}

// An Array is one command, run once for each of some parts of a job.
type Array struct {
	Name    string
	Folder  string   // absolute, and seen by every node. It gets the script and each task's log
	Options []string // from [Options]
	Dir     string   // where the command runs
	Command []string
	Parts   []string // each is a word of digits and colons
}

// The variables in which a task finds its [Array]'s folder and its own part.
const (
	FolderVariable = "KARST_JOB_FOLDER"
	PartVariable   = "KARST_JOB_PART"
)

// script takes every name and word as an argument, so that the shell never reads any as code.
const script = `#!/bin/sh
` + FolderVariable + `=$1
` + PartVariable + `=$(echo "$2" | cut -d, -f"$((SLURM_ARRAY_TASK_ID + 1))")
export ` + FolderVariable + ` ` + PartVariable + `
cd "$3" || exit
shift 3
exec "$@"
`

// A Job is an array that Slurm has taken.
type Job struct {
	ID      string
	cluster []string // the option that names it, if it is not the usual one
}

var submitted = regexp.MustCompile(`(?m)^(\d+)(?:;(\S+))?\s*$`)

// Submit sends the array. It cannot be cancelled, or a job might be left whose id nobody knows.
func (a Array) Submit() (Job, error) {
	path := filepath.Join(a.Folder, "task.sh")
	if err := os.WriteFile(path, []byte(script), 0o666); err != nil {
		return Job{}, err
	}
	logs := filepath.Join(strings.ReplaceAll(a.Folder, "%", "%%"), "%A_%a.log")
	out, err := run(context.Background(), "sbatch", slices.Concat([]string{"--job-name=" + a.Name, "--output=" + logs}, a.Options,
		[]string{"--parsable", fmt.Sprint("--array=0-", len(a.Parts)-1), path, a.Folder, strings.Join(a.Parts, ","), a.Dir}, a.Command)...)
	if err != nil {
		return Job{}, err
	}
	parts := submitted.FindStringSubmatch(out)
	if parts == nil {
		return Job{}, fmt.Errorf("sbatch gave no job's id, but %.200q", out)
	}
	j := Job{ID: parts[1]}
	if parts[2] != "" {
		j.cluster = []string{"--clusters=" + parts[2]}
	}
	return j, nil
}

// A Queue is those of a job's tasks that have not ended.
type Queue struct {
	Running, Waiting int
	Reason           string // why one waits, in Slurm's word
}

var ended = strings.Fields("BOOT_FAIL CANCELLED COMPLETED DEADLINE FAILED NODE_FAIL OUT_OF_MEMORY PREEMPTED REVOKED TIMEOUT")

// Queue asks how the job stands.
func (j Job) Queue(ctx context.Context) (q Queue, _ error) {
	out, err := run(ctx, "squeue", append(j.cluster, "--noheader", "--array", "--states=all", "--format=%T|%r", "--jobs="+j.ID)...)
	if err != nil && !strings.Contains(err.Error(), "Invalid job id") { // which is how it tells of one that ended long ago
		return q, err
	}
	for line := range strings.Lines(out) {
		switch state, reason, isTask := strings.Cut(strings.TrimSpace(line), "|"); {
		case !isTask || slices.Contains(ended, state):
		case state == "PENDING":
			q.Waiting, q.Reason = q.Waiting+1, reason
		default:
			q.Running++
		}
	}
	return q, nil
}

// Watch calls report with the job's queue until that is empty. If the context ends or Slurm stops answering, it cancels the job.
func (j Job) Watch(ctx context.Context, report func(Queue)) error {
	// It asks less often as time passes, to spare a controller that a whole cluster shares.
	const firstPause, longestPause, patience = 100 * time.Millisecond, 15 * time.Second, 10 * time.Minute
	start, answered := time.Now(), time.Now()
	for {
		q, err := j.Queue(ctx)
		switch {
		case ctx.Err() != nil:
			return j.cancel(ctx.Err())
		case err != nil && time.Since(answered) > patience:
			return j.cancel(err)
		case err == nil && q == Queue{}:
			return nil
		case err == nil:
			answered = time.Now()
			report(q)
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(firstPause+time.Since(start)/8, longestPause)):
		}
	}
}

// cancel returns why it was called, unless the job may still be running.
func (j Job) cancel(why error) error {
	if _, err := run(context.Background(), "scancel", append(j.cluster, j.ID)...); err != nil {
		return fmt.Errorf("job %s may still be running, so cancel it yourself: %w", j.ID, err)
	}
	return why
}

// LastWords returns the end of the log of one of the job's tasks that said anything, if the logs are in a folder.
func (j Job) LastWords(folder string) string {
	const most = 600 // bytes
	for task := range MaxTasks {
		log, _ := os.ReadFile(filepath.Join(folder, fmt.Sprintf("%s_%d.log", j.ID, task))) // a task that never began has none
		if log = bytes.TrimSpace(log); len(log) > 0 {
			return string(log[max(len(log)-most, 0):])
		}
	}
	return ""
}

func run(ctx context.Context, name string, args ...string) (string, error) {
	const patience = 2 * time.Minute
	ctx, stop := context.WithTimeout(ctx, patience)
	defer stop()
	command, said := exec.CommandContext(ctx, name, args...), new(bytes.Buffer)
	command.Stderr = said
	// These would hide tasks from squeue, spare them from scancel, or have sbatch wait.
	command.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "SQUEUE_") || strings.HasPrefix(pair, "SCANCEL_") || strings.HasPrefix(pair, "SBATCH_WAIT=")
	})
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s failed: %s", name, cmp.Or(strings.TrimSpace(said.String()), err.Error()))
	}
	return string(out), nil
}
