// Package assets gives blocks the looks that they have in the user's own game files and resource packs.
package assets

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"karst/internal/regularfile"
	"karst/internal/textfile"
	"karst/internal/words"
)

// The limits, which docs/minecraft.md states.
const (
	maxTextBytes    = 1 << 20
	maxPictureBytes = 64 << 20
	maxPixels       = 1 << 24 // of one texture, with all its frames
	maxAllBytes     = 1 << 30 // of all the files that one schematic reads, and of their pixels at a byte each
	maxAllTextBytes = 64 << 20
	maxParents      = 32
)

// Assets are a stack of packs. They are for one goroutine.
type Assets struct {
	packs   []fs.FS // the topmost first
	closers []io.Closer

	states           map[string]*blockstate
	models           map[string]*model
	textures         map[string]*texture
	spent, spentText int64             // bytes
	faults           map[string]string // why each file that is there cannot be used
}

// Open opens client jars, mods, resource packs and .minecraft folders, each over those before it. An error names the path.
func Open(paths []string) (*Assets, error) {
	a := &Assets{states: map[string]*blockstate{}, models: map[string]*model{}, textures: map[string]*texture{}, faults: map[string]string{}}
	for _, p := range paths {
		if err := a.add(p); err != nil {
			a.Close()
			return nil, fmt.Errorf("Minecraft's files at %s: %w", p, err) //nolint:staticcheck // it begins with a name
		}
	}
	return a, nil
}

// Close lets go of the files.
func (a *Assets) Close() {
	for _, c := range a.closers {
		c.Close()
	}
}

// Notes has a sentence on the files that could not be used.
func (a *Assets) Notes() []string {
	var faults []string
	for _, name := range slices.Sorted(maps.Keys(a.faults)) {
		faults = append(faults, fmt.Sprintf("%.80s (%.80s)", name, a.faults[name]))
	}
	if faults == nil {
		return nil
	}
	return []string{"Karst's own colours stand in for these game files, which cannot be used: " + words.FirstFew(faults) + "."}
}

var errNoBlocks = errors.New("it has no blocks; name the game's client .jar, its .minecraft folder, or a resource pack of the Java Edition")

func (a *Assets) add(place string) error {
	if info, err := os.Stat(filepath.Join(place, "versions")); err == nil && info.IsDir() {
		return a.addGame(place)
	}
	if filepath.Base(place) == "pack.mcmeta" { // as a dialog for files can choose a folder
		place = filepath.Dir(place)
	}
	pack, err := a.open(place)
	if err == nil {
		pack, err = rootOf(pack)
	}
	if err == nil {
		a.packs = slices.Insert(a.packs, 0, pack)
	}
	return err
}

func (a *Assets) open(place string) (fs.FS, error) {
	switch info, err := os.Stat(place); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fs.ErrNotExist
	case err == nil && info.IsDir():
		return os.DirFS(place), nil
	}
	if _, err := regularfile.Stat(place); err != nil {
		return nil, err
	}
	archive, err := zip.OpenReader(place)
	if err != nil {
		return nil, fmt.Errorf("it is neither a folder nor a whole .jar or .zip: %w", err)
	}
	a.closers = append(a.closers, archive)
	return archive, nil
}

// rootOf finds the folder that has the assets, which is one down in a pack that was zipped with its folder.
func rootOf(pack fs.FS) (fs.FS, error) {
	for _, above := range []string{"", "*/"} {
		for _, kind := range []string{"blockstates", "models/block", "textures/block", "textures/colormap"} {
			if found, _ := fs.Glob(pack, above+"assets/*/"+kind); found != nil {
				if top, _, _ := strings.Cut(found[0], "/"); above != "" {
					return fs.Sub(pack, top)
				}
				return pack, nil
			}
		}
	}
	return nil, errNoBlocks
}

// addGame takes the latest release in a .minecraft folder, and over it the resource packs that are turned on.
func (a *Assets) addGame(folder string) error {
	jars, _ := fs.Glob(os.DirFS(folder), "versions/*/*.jar")
	latest, highest := "", -1
	for _, jar := range jars {
		if n := dataVersionOf(filepath.Join(folder, jar)); n > highest {
			latest, highest = jar, n
		}
	}
	if latest == "" {
		return errors.New("none of its versions has a client .jar of 1.13 or later; start the game once, so that the launcher fetches it")
	}
	if err := a.add(filepath.Join(folder, latest)); err != nil {
		return err
	}
	options, _ := readFile(os.DirFS(folder), "options.txt", maxTextBytes) // with none, no pack is on
	for line := range strings.Lines(textfile.Decode(options)) {
		var names []string
		if list, is := strings.CutPrefix(line, "resourcePacks:"); !is || json.Unmarshal([]byte(list), &names) != nil {
			continue
		}
		for _, name := range names {
			name, own := strings.CutPrefix(name, "file/")
			if !own || !filepath.IsLocal(name) {
				continue
			}
			if err := a.add(filepath.Join(folder, "resourcepacks", name)); err != nil && !errors.Is(err, errNoBlocks) {
				a.faults["resourcepacks/"+name] = err.Error()
			}
		}
	}
	return nil
}

// dataVersionOf returns that of a client jar, 0 if it does not say, and -1 for any other file.
func dataVersionOf(jar string) int {
	var a Assets
	defer a.Close()
	pack, err := a.open(jar)
	if err == nil {
		_, err = fs.Stat(pack, "assets/minecraft/textures/block")
	}
	if err != nil {
		return -1
	}
	var version struct {
		Number int `json:"world_version"`
	}
	text, _ := readFile(pack, "version.json", maxTextBytes)
	_ = json.Unmarshal(text, &version) // releases before 1.14 have none
	return max(version.Number, 0)
}

func readFile(pack fs.FS, name string, most int64) ([]byte, error) {
	switch info, err := fs.Stat(pack, name); {
	case err != nil || !info.Mode().IsRegular():
		return nil, fs.ErrNotExist
	case info.Size() > most || info.Size() < 0: // package zip holds a file to the size that it claims
		return nil, fmt.Errorf("it is over %d MB", most>>20)
	}
	return fs.ReadFile(pack, name)
}

// fileOf returns the name of the file of a location such as "minecraft:block/stone".
func fileOf(location, kind, extension string) string {
	namespace, name, found := strings.Cut(location, ":")
	if !found {
		namespace, name = "minecraft", location
	}
	return path.Join(namespace, kind, name+extension)
}

// load gives the topmost pack's file to use, and reports whether there is one and it could be used.
func (a *Assets) load(name string, most int64, use func([]byte) error) bool {
	for _, pack := range a.packs {
		if !fs.ValidPath(name) {
			break
		}
		if a.spent > maxAllBytes || a.spentText > maxAllTextBytes {
			a.faults["the rest"] = "the files and pixels that were read are past the limit"
			break
		}
		data, err := readFile(pack, "assets/"+name, most)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if a.spent += int64(len(data)); err == nil {
			err = use(data)
		}
		if err != nil {
			a.faults[name] = err.Error()
		}
		return err == nil
	}
	return false
}

// loadJSON returns a file's contents, or nil. Like the game, it pays no heed to what follows the first value.
func loadJSON[T any](a *Assets, name string) *T {
	value := new(T)
	decode := func(data []byte) error {
		a.spentText += int64(len(data))
		return json.NewDecoder(bytes.NewReader(textfile.Unmarked(data))).Decode(value)
	}
	if !a.load(name, maxTextBytes, decode) {
		return nil
	}
	return value
}

// cached returns what find gives for a key, and asks it only once.
func cached[T any](known map[string]*T, key string, find func() *T) *T {
	value, asked := known[key]
	if !asked {
		value = find()
		known[key] = value
	}
	return value
}
