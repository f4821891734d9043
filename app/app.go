// Package app is Karst's commands, and the wiring between the packages. The two
// programs differ only in whether they give it a window.
package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"karst/exchange"
	"karst/internal/crash"
	"karst/internal/version"
	"karst/procgen"
	"karst/render"
	"karst/render/look"
	"karst/render/offline"
	"karst/scene"
)

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

type commandLine struct {
	Globals

	Edit      editCommand      `cmd:"" default:"withargs" help:"Open the editor. The word edit may be left out."`
	New       newCommand       `cmd:"" help:"Make a project from a template."`
	Info      infoCommand      `cmd:"" help:"Count and hash a world's voxels, and list its objects."`
	Import    importCommand    `cmd:"" help:"Stamp a ${models} file into a project, voxelise a mesh into it, or bring in another project."`
	Export    exportCommand    `cmd:"" help:"Write a world as ${exports}."`
	Run       runCommand       `cmd:"" help:"Run a script on a project, and save it."`
	Add       addCommand       `cmd:"" help:"Add an object to a project, and print its id."`
	Set       setCommand       `cmd:"" help:"Change an object of a project, or its look."`
	Key       keyCommand       `cmd:"" help:"Key an object's pose or properties, or the look, at a frame of the animation."`
	Material  materialCommand  `cmd:"" help:"Change a material of a project, such as its texture, or print its settings."`
	Remove    removeCommand    `cmd:"" help:"Take an object out of a project."`
	Variant   variantCommand   `cmd:"" help:"List a project's variants, make, switch to, rename or delete one, or bring a part of one into another."`
	Classes   classesCommand   `cmd:"" help:"List the classes of gameplay objects, or give a project those of a file."`
	Diff      diffCommand      `cmd:"" help:"Say which voxels, objects and settings differ between two worlds."`
	Merge     mergeCommand     `cmd:"" help:"Merge their changes to a project into ours. It exits 1 if conflicts remain."`
	Conflicts conflictsCommand `cmd:"" help:"List the conflicts that a merge has left in a project."`
	Resolve   resolveCommand   `cmd:"" help:"Take one side of a project's conflicts."`
	GitSetup  gitSetupCommand  `cmd:"" help:"Have git compare and merge the projects of a repository."`
	GitDiff   gitDiffCommand   `cmd:"" hidden:""`
	GitText   gitTextCommand   `cmd:"" hidden:""`
	Check     checkCommand     `cmd:"" help:"Verify every stored byte of a project and, if asked, that its level can be played."`
	Reach     reachCommand     `cmd:"" help:"Tell whether a person can walk from one place to another."`
	Listen    listenCommand    `cmd:"" help:"Write the impulse response at a place as a .wav, and print its reverberation time."`
	Render    renderCommand    `cmd:"" help:"Path trace a picture."`
	Shot      shotCommand      `cmd:"" help:"Draw the whole editor offscreen."`
	Bench     benchCommand     `cmd:"" help:"Measure speed and memory."`
	Doctor    doctorCommand    `cmd:"" help:"List the devices, their limits and what is missing."`

	Generator generatorCommand `cmd:"" help:"Add a generator to a project, or change, move, turn or pin one."`
	Survey    surveyCommand    `cmd:"" help:"Measure a project's cave network, list its stations, or save its survey sheet."`
	Tunnels   tunnelsCommand   `cmd:"" help:"Turn generated passages into tunnels that can be edited, and print their ids."`

	Completion completionCommand `cmd:"" help:"Print the script that completes Karst's commands in a shell."`
	Man        manCommand        `cmd:"" help:"Print the man page, as roff."`

	Version kong.VersionFlag `help:"Print the version, and the commit that it was built from."`
}

// Globals are the flags that every command takes. Only the parser needs the name.
type Globals struct {
	GPU       string   `placeholder:"NAME" env:"KARST_GPU" help:"The device, by index or part of its name. By default the best one."`
	GPUMemory byteSize `placeholder:"SIZE" help:"The most GPU memory for a picture and its voxels, such as 512MB. It is taken as it is needed. By default 3GB, or what the device has to spare."`
	RAM       byteSize `placeholder:"SIZE" help:"The budget for chunks in RAM. By default 4GB, or half of a smaller machine's."`
	Minecraft []string `placeholder:"PATH" sep:"none" help:"Colour schematics from Minecraft's client .jar, its .minecraft folder or a resource pack. May be given more than once, each over the last."`
	Validate  bool     `help:"Run under Vulkan's validation layer."`
}

// env is what a command runs in.
type env struct {
	Globals
	ctx            context.Context
	args           []string // the command line, less the program
	stdout, stderr io.Writer
	desktop        Desktop
}

func (e *env) warn(sentences ...string) {
	for _, s := range sentences {
		_, _ = fmt.Fprintln(e.stderr, "karst: warning:", s)
	}
}

func (e *env) printf(format string, values ...any) { _, _ = fmt.Fprintf(e.stdout, format, values...) }

// A usageError is a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, values ...any) error { return usageError{fmt.Errorf(format, values...)} }

// Main runs a command line and returns its exit status. With no desktop, every
// command works but the editor's window.
func Main(args []string, desktop Desktop) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	crash.Catch(crashDir(), os.Stderr)
	defer crash.Guard()
	return run(args, &env{ctx: ctx, stdout: os.Stdout, stderr: os.Stderr, desktop: desktop})
}

// exited carries kong's wish to exit, as after --help, out of the parser.
type exited struct{}

func run(args []string, e *env) int {
	log.SetOutput(io.Discard) // only libraries write there, as FLAC's does for each block at 24 kHz
	stdout := &watchedWriter{Writer: e.stdout}
	e.stdout = stdout
	err := parseAndRun(args, e)
	if stdout.err != nil {
		if errors.Is(err, stdout.err) || errors.As(err, new(usageError)) {
			err = nil // the parser gives its failure to print --help as one of usage
		}
		err = errors.Join(err, fmt.Errorf("the output cannot be written: %w", stdout.err))
	}
	switch {
	case err == nil:
		return 0
	case errors.As(err, new(usageError)):
		_, _ = fmt.Fprintf(e.stderr, "karst: %v\nRun karst --help to see the commands, or karst COMMAND --help for one of them.\n", err)
		return exitUsage
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted; no file was left half written")
	}
	_, _ = fmt.Fprintln(e.stderr, "karst:", withChoices(err))
	return exitFailure
}

// parseAndRun returns nil after --help and --version.
func parseAndRun(args []string, e *env) error {
	defer func() {
		switch p := recover().(type) {
		case nil, exited:
		default:
			panic(p)
		}
	}()
	var line commandLine
	parsed, err := newParser(&line, e).Parse(withNegativesJoined(args))
	if err != nil {
		return usageError{err}
	}
	e.Globals, e.args = line.Globals, args
	return parsed.Run(e)
}

func newParser(line *commandLine, e *env) *kong.Kong {
	line.Export.Plugins = optionFlags()
	return kong.Must(line, kong.Name("karst"), kong.Description("Karst sculpts voxel worlds in their final light."),
		kong.Writers(e.stdout, e.stderr), kong.Exit(func(int) { panic(exited{}) }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), helpWords())
}

// helpWords lets the help list what the packages' own tables hold.
func helpWords() kong.Vars {
	var templates, views, kinds []string
	for _, k := range scene.Kinds {
		kinds = append(kinds, k.Name)
	}
	for _, t := range procgen.Templates() {
		templates = append(templates, t.Name)
	}
	for _, v := range render.Views() {
		views = append(views, v.String())
	}
	return kong.Vars{
		"version":    "karst " + version.String(),
		"generators": generatorNames(),
		"kinds":      strings.Join(kinds, ", "),
		"worlds":     exchange.Worlds().Listed("or"), "exports": exchange.Exports().Listed("or"), "presets": exchange.PresetNames(),
		"models": exchange.Imports().Holding(exchange.Voxels).Listed("or"), "meshes": exchange.Imports().Holding(exchange.Triangles).Listed("or"),
		"passes":    strings.ReplaceAll(offline.AllPasses.String(), ",", ", "),
		"templates": strings.Join(templates, ", "), "views": strings.Join(views, ", "), "qualities": strings.Join(look.QualityNames(), ", "), "looks": strings.Join(look.PresetNames(), ", "),
	}
}
