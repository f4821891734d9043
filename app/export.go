package app

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"karst/exchange"
	"karst/render"
	"karst/render/gpu"
	"karst/render/offline"
	"karst/scene"
	"karst/vox/mesh"
	"karst/vox/minecraft/blocks"
	"karst/world"
)

type exportCommand struct {
	worldArgument
	Out    string   `arg:"" help:"The ${exports} file to write or, for Teardown, the folder."`
	For    string   `placeholder:"PROGRAM" help:"Make it for one of ${presets}. Other flags change what that chooses, and --smooth=false turns a switch off."`
	Region region   `placeholder:"X0,Y0,Z0:X1,Y1,Z1" help:"Only these voxels; the far corner is excluded. By default all: of an endless world, the home region and all that you made, though a .karst stays endless."`
	Layer  []string `placeholder:"NAME" sep:"none" help:"Only this layer, hidden or not. May be given more than once."`
	forceFlag
	blockFlags   `group:"For .schem"`
	kong.Plugins // from optionFlags
}

// optionFlags returns a struct with a flag for each option of each format. The parser takes flags in no other form.
// They are pointers, so that a flag which is not given leaves a preset's value.
func optionFlags() kong.Plugins {
	var fields []reflect.StructField
	for i, o := range exchange.ExportOptions() {
		field := reflect.StructField{Name: fmt.Sprint("Option", i), Type: reflect.TypeFor[*string]()}
		tag := fmt.Sprintf("name:%q help:%q group:%q", o.Flag, o.Help, "For "+o.Takers())
		switch {
		case o.IsSwitch():
			field.Type = reflect.TypeFor[*bool]()
		case o.Names != nil:
			tag += ` placeholder:"HOW"`
		default:
			tag += ` placeholder:"N"`
		}
		field.Tag = reflect.StructTag(tag)
		fields = append(fields, field)
	}
	return kong.Plugins{reflect.New(reflect.StructOf(fields)).Interface()}
}

func (c *exportCommand) values() (values exchange.Values, err error) {
	values, flags := exchange.Values{}, reflect.ValueOf(c.Plugins[0]).Elem()
	for i, o := range exchange.ExportOptions() {
		switch flag := flags.Field(i); {
		case flag.IsNil():
		case !o.IsSwitch():
			values[o], err = o.Parse(flag.Elem().String())
		case flag.Elem().Bool():
			values[o] = 1
		default:
			values[o] = 0
		}
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

// choose returns the format and the options that the flags ask for.
func (c *exportCommand) choose(e *env) (format *exchange.Format, o exchange.Options, err error) {
	o = exchange.Options{Region: world.Box(c.Region), Still: c.Frame != nil, MemoryBytes: e.ramBudget()}
	if o.For, err = exchange.PresetNamed(c.For); err != nil {
		return nil, o, err
	}
	if format, err = exchange.ExportFormat(c.Out, o.For); err != nil {
		return nil, o, err
	}
	if o.Values, err = c.values(); err != nil {
		return nil, o, err
	}
	return format, o, format.CheckValues(o.Values)
}

func (c *exportCommand) Run(e *env) error {
	format, o, err := c.choose(e)
	if err != nil {
		return usageError{err}
	}
	if o.Blocks, err = c.table(format); err != nil {
		return err
	}
	// Before the world is read, and again once the files that it follows are known.
	if err := format.CheckTarget(e.ctx, c.Out, o, c.guard(c.World)); err != nil {
		return err
	}
	defer e.keepToRAM()()
	store := e.passStore()
	defer store.Close()
	state, err := c.load(e, store, c.Layer...)
	if err != nil {
		return err
	}
	if o.Layers, err = layersNamed(state.World(), c.Layer); err != nil {
		return fmt.Errorf("%s: %w", c.World, err)
	}
	if e.RAM == 0 && format.StoreBytes > 0 && !o.Bakes() {
		store.SetBudget(format.StoreBytes)
	}
	return c.write(e, format, exchange.Document{State: state, Store: store, Path: c.World}, o)
}

func (c *exportCommand) write(e *env, format *exchange.Format, d exchange.Document, o exchange.Options) error {
	guard := c.guard(append(d.Reads(), c.Blocks)...)
	if err := format.CheckTarget(e.ctx, c.Out, o, guard); err != nil {
		return err
	}
	if o.Bakes() { // a machine that cannot draw says so before any work
		device, err := e.openDevice(nil)
		if err != nil {
			return err
		}
		defer device.Close()
		o.Baker = e.bakerOn(device, d.Store)
	}
	report, end := e.progress("planning")
	o.Progress, o.Preview = report, e.previewOf(d)
	plan, err := format.Plan(e.ctx, d, o)
	end()
	if err != nil {
		return fmt.Errorf("%s: %w", c.Out, err)
	}
	if c.ShowBlocks {
		e.printf("%s", blocks.Text(plan.Blocks))
		return nil
	}
	if _, err := plan.Files(e.ctx, c.Out, guard); err != nil {
		return err
	}
	e.warnAbout(c.Out, plan.Losses)
	report, end = e.progress("exporting")
	files, err := plan.Write(e.ctx, c.Out, guard, report)
	end()
	if err != nil {
		return err
	}
	for _, path := range files.Removes {
		e.warn(path + " was part of an earlier export to this name, and is removed")
	}
	for i, summary := range plan.Summaries {
		e.printf("%s: %s\n", files.Writes[i], summary)
	}
	return nil
}

func (e *env) bakerOn(device *gpu.Device, store *world.Store) func(*scene.Document, int) mesh.Baker {
	return func(d *scene.Document, samples int) mesh.Baker {
		return offline.Baker{Document: d, Samples: samples, With: func(use func(*render.Renderer) error) error {
			r, err := render.New(device, render.Options{Store: store, BudgetBytes: int64(e.GPUMemory)})
			if err != nil {
				return err
			}
			defer r.Close()
			return use(r)
		}}
	}
}

func layersNamed(w *world.World, names []string) (ids []world.LayerID, err error) {
	for _, name := range names {
		var others []string
		for _, l := range w.Layers {
			if l.Name == name {
				ids = append(ids, l.ID)
			} else {
				others = append(others, strconv.Quote(l.Name))
			}
		}
		if len(others) == len(w.Layers) {
			return nil, fmt.Errorf("there is no layer %q; the layers are %s", name, strings.Join(others, ", "))
		}
	}
	return ids, nil
}
