package app

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"karst/internal/slurm"
	"karst/projects"
	"karst/render/gpu"
	"karst/render/offline"
)

// submitFlags hand a film to a scheduler.
type submitFlags struct {
	Submit string   `placeholder:"slurm" help:"Have a cluster render the film, as a Slurm job array. It waits, sends again what is missing, and succeeds only if every frame is there."`
	Sbatch []string `placeholder:"OPTION" sep:"none" help:"An option for sbatch, as in --sbatch=--gres=gpu:1. May be repeated."`
	Tasks  *int     `placeholder:"N" help:"The tasks of the array. By default one for every 10 frames, and at most 100."`
}

func (f submitFlags) checkSubmit() error {
	_, err := slurm.Options(f.Sbatch)
	switch {
	case f.Submit == "" && (f.Sbatch != nil || f.Tasks != nil):
		return usagef("--sbatch and --tasks go with --submit slurm")
	case f.Submit == "":
		return nil
	case f.Submit != "slurm":
		return usagef("--submit knows only slurm, not %.40q", f.Submit)
	case f.Tasks != nil && (*f.Tasks < 1 || *f.Tasks > slurm.MaxTasks):
		return usagef("--tasks is from 1 to %d, not %d", slurm.MaxTasks, *f.Tasks)
	case err != nil:
		return usagef("--sbatch: %v", err)
	}
	return slurm.Check()
}

// copyName is the project as it was submitted, in the job's folder, so that its owner can go on working.
const copyName = "world" + projects.Extension

// becomeTask makes the submitter's own command line that of one task, if Slurm has started it as one.
// A part is FIRST:LAST:SAMPLES.
func (c *renderCommand) becomeTask() error {
	part := os.Getenv(slurm.PartVariable)
	if part == "" || c.Submit == "" {
		return nil
	}
	c.Range = new(frameRange)
	if _, err := fmt.Sscanf(part, "%d:%d:%d", &c.Range.first, &c.Range.last, &c.taskSamples); err != nil {
		return fmt.Errorf("%s is %.40q, which is no part of a film", slurm.PartVariable, part)
	}
	if c.submitFlags, c.Resume = (submitFlags{}), true; extension(c.World) == projects.Extension {
		c.World = filepath.Join(os.Getenv(slurm.FolderVariable), copyName)
	}
	return nil
}

// A submission is a film on its way through a cluster.
type submission struct {
	*env
	array   slurm.Array
	film    offline.Film
	picture offline.Picture
	pattern string
	tasks   *int
}

// submit has a cluster render the frames. It needs no GPU here.
func (c *renderCommand) submit(e *env, state projects.State, p offline.Picture, film *offline.Film) (err error) {
	if p.Samples == 0 {
		p.Samples = e.usualSamples()
		e.tell("each frame gets %d samples, whichever node has it; --frames chooses another number", p.Samples)
	}
	s := submission{env: e, film: *film, picture: p, pattern: c.Out, tasks: c.Tasks}
	missing, err := s.film.Due(e.ctx, p, s.pattern)
	if err != nil || len(missing) == 0 {
		return err
	}
	if s.array, err = c.array(e); err != nil {
		return err
	}
	defer func() {
		_ = os.Remove(filepath.Join(s.array.Folder, copyName)) // it is only a copy
		if _, hasLogs := errors.AsType[framesMissingError](err); !hasLogs {
			_ = os.RemoveAll(s.array.Folder)
		}
	}()
	if extension(c.World) == projects.Extension {
		copied := projects.NewState(state.Document())
		copied.View, copied.UnknownLinks = state.View, state.UnknownLinks
		if err := projects.Write(e.ctx, filepath.Join(s.array.Folder, copyName), copied, nil); err != nil {
			return err
		}
	}
	s.film.Resume = true
	return s.finish(missing)
}

// usualSamples is what a render here would take or, on a machine that cannot render, one with a GPU.
func (e *env) usualSamples() int {
	device, err := e.openDevice(nil)
	if err != nil {
		return offline.DefaultSamples(gpu.Info{Kind: gpu.Discrete})
	}
	defer device.Close()
	return offline.DefaultSamples(device.Info())
}

// array makes the job's folder, beside the frames, where every node must be able to write.
func (c *renderCommand) array(e *env) (a slurm.Array, err error) {
	program, err := os.Executable()
	if err != nil {
		return a, err
	}
	if headless, err := exec.LookPath(filepath.Join(filepath.Dir(program), "karst-cli")); err == nil && e.desktop != nil {
		program = headless // a node may lack the window's libraries
	}
	a = slurm.Array{Name: "karst", Command: append([]string{program}, e.args...)}
	a.Options, _ = slurm.Options(c.Sbatch) // they have been checked
	if a.Dir, err = os.Getwd(); err != nil {
		return a, err
	}
	beside, err := filepath.Abs(filepath.Dir(c.Out))
	if err == nil {
		a.Folder, err = os.MkdirTemp(beside, "karst-job-")
	}
	if errors.Is(err, os.ErrNotExist) {
		err = fmt.Errorf("%s: its folder does not exist", c.Out)
	}
	return a, err
}

type framesMissingError struct{ error }

// finish sends arrays until no frame is missing, or until several in a row have added none.
func (s *submission) finish(missing []int) error {
	const mostFruitless = 3
	for fruitless := 0; ; {
		job, err := s.round(missing)
		if err != nil {
			return err
		}
		still, err := s.film.Due(s.ctx, s.picture, s.pattern)
		if err != nil || len(still) == 0 {
			return err
		}
		if fruitless++; len(still) < len(missing) {
			fruitless = 0
		}
		if missing = still; fruitless == mostFruitless {
			said := cmp.Or(job.LastWords(s.array.Folder), "nothing. Every node must see Karst, the world and the output's folder at the paths that they have here, and those files must not change meanwhile")
			return framesMissingError{fmt.Errorf("%d of the frames are missing, from frame %d on, and %d jobs in a row made none. Their logs are in %s, and --resume goes on from here. A task said: %s",
				len(missing), missing[0], mostFruitless, s.array.Folder, said)}
		}
		s.tell("job %s ended with %d of the frames missing", job.ID, len(missing))
	}
}

// round sends one array, and waits for it to end.
func (s *submission) round(missing []int) (slurm.Job, error) {
	const framesATask, usualMost = 10, 100
	tasks := min(*cmp.Or(s.tasks, new(min((len(missing)+framesATask-1)/framesATask, usualMost))), len(missing))
	s.array.Parts = nil
	for i := range tasks { // a task passes over any frames in its range that are done
		s.array.Parts = append(s.array.Parts, fmt.Sprintf("%d:%d:%d", missing[i*len(missing)/tasks], missing[(i+1)*len(missing)/tasks-1], s.picture.Samples))
	}
	if err := cmp.Or(s.ctx.Err(), offline.Forget(s.pattern, missing)); err != nil {
		return slurm.Job{}, err
	}
	job, err := s.array.Submit()
	if err != nil {
		return job, err
	}
	s.tell("job %s has %d of the frames, in an array of %d", job.ID, len(missing), tasks)
	all, left, last := s.film.Last-s.film.First+1, slices.Clone(missing), ""
	return job, job.Watch(s.ctx, func(q slurm.Queue) {
		left = slices.DeleteFunc(left, func(frame int) bool { return offline.Recorded(s.pattern, frame) })
		line := fmt.Sprintf("%d of %d frames (%d%%); tasks: %d running, %d waiting", all-len(left), all, 100*(all-len(left))/all, q.Running, q.Waiting)
		if q.Running == 0 && q.Reason != "None" {
			line += " (" + q.Reason + ")"
		}
		if line != last {
			s.tell("%s", line)
		}
		last = line
	})
}

// tell says how long work is going, in a line that a log can hold too.
func (e *env) tell(format string, values ...any) {
	_, _ = fmt.Fprintf(e.stderr, "karst: "+format+"\n", values...)
}
