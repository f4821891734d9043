package offline

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"karst/internal/atomicfile"
	"karst/internal/tomlfile"
	"karst/render"
	"karst/render/look"
)

// A Shot is the companion of a screenshot: all that it takes to render it again. As a file it is a look with one more table.
type Shot struct {
	World  string // the path of a project
	Scene  render.Scene
	Frames int
}

// WriteFile writes a file that [ReadShot] reads.
func (s Shot) WriteFile(path string) error {
	folder, scene := filepath.Dir(path), s.Scene
	l, err := scene.Look.Gathered(folder)
	if err != nil {
		return err
	}
	text := fmt.Appendf(nil, "# To render it again: karst render THIS_FILE out.png\n[shot]\nworld = %s\nsize = %s\neye = %s\ntarget = %s\nfov = %v\northographic = %t\nview = %q\nframes = %d\n",
		tomlfile.Quote(tomlfile.Relative(folder, s.World)), list(scene.Width, scene.Height),
		list(scene.Camera.Eye[:]...), list(scene.Camera.Target[:]...), scene.Camera.FOV, scene.Orthographic(), scene.View, s.Frames)
	if c := scene.Camera; c.Panorama || c.Upright || c.Roll != 0 || c.Shift != [2]float64{} {
		text = fmt.Appendf(text, "panorama = %t\nroll = %v\nupright = %t\nshift = %s\n", c.Panorama, c.Roll, c.Upright, list(c.Shift[:]...))
	}
	if !scene.Cut.Empty() {
		text = fmt.Appendf(text, "cutaway = [%s, %s]\n", list(scene.Cut.Min[:]...), list(scene.Cut.Max[:]...))
	}
	if scene.Lid.On {
		text = fmt.Appendf(text, "cut_above = %d\n", scene.Lid.Height)
	}
	return atomicfile.WriteBytes(path, append(append(text, '\n'), l.TOML()...))
}

// ReadShot reads a screenshot's companion. Its scene has no world. An error names the file and the line.
func ReadShot(path string) (s Shot, err error) {
	if s.Scene.Look, err = look.ReadFile(path); err != nil {
		return s, err
	}
	data, err := tomlfile.Read(path)
	if err != nil {
		return s, err
	}
	entries, err := tomlfile.Entries(data)
	if err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	for _, e := range entries {
		if key, ours := strings.CutPrefix(e.Key, "shot."); ours {
			if err := s.set(key, e.Value); err != nil {
				return s, fmt.Errorf("%s: line %d: %s: %w", path, e.Line, e.Key, err)
			}
		}
	}
	if s.World == "" {
		return s, fmt.Errorf("%s names no world, so it is not a screenshot's companion; a look goes after --look", path)
	}
	s.World = tomlfile.Resolve(filepath.Dir(path), s.World)
	return s, nil
}

func (s *Shot) set(key, text string) (err error) {
	scene := &s.Scene
	c, cut := &scene.Camera, &scene.Cut
	switch key {
	case "world":
		s.World = text
	case "size":
		return numbers(text, &scene.Width, &scene.Height)
	case "eye":
		return numbers(text, &c.Eye[0], &c.Eye[1], &c.Eye[2])
	case "target":
		return numbers(text, &c.Target[0], &c.Target[1], &c.Target[2])
	case "fov":
		return numbers(text, &c.FOV)
	case "frames":
		return numbers(text, &s.Frames)
	case "cutaway":
		return numbers(text, &cut.Min[0], &cut.Min[1], &cut.Min[2], &cut.Max[0], &cut.Max[1], &cut.Max[2])
	case "cut_above":
		scene.Lid.On = true
		return numbers(text, &scene.Lid.Height)
	case "view":
		scene.View, err = render.ParseView(strings.ToLower(text))
	case "orthographic":
		return truth(text, &c.Orthographic)
	case "panorama":
		return truth(text, &c.Panorama)
	case "upright":
		return truth(text, &c.Upright)
	case "roll":
		return numbers(text, &c.Roll)
	case "shift":
		return numbers(text, &c.Shift[0], &c.Shift[1])
	default:
		return fmt.Errorf("a shot has no %.40q, but world, size, eye, target, fov, orthographic, panorama, roll, upright, shift, cutaway, cut_above, view and frames", key)
	}
	return err
}

func truth(text string, into *bool) (err error) {
	if *into, err = strconv.ParseBool(text); err != nil {
		return fmt.Errorf("it must be true or false, not %q", text)
	}
	return nil
}

func list[N int | int32 | float64](values ...N) string {
	return strings.ReplaceAll(fmt.Sprint(values), " ", ", ")
}

// numbers reads a list joined by commas.
func numbers[N int | int32 | float64](text string, into ...*N) error {
	parts := strings.Split(text, ",")
	if len(parts) != len(into) {
		return fmt.Errorf("it takes %d numbers, not %d", len(into), len(parts))
	}
	for i, part := range parts {
		value, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if *into[i] = N(value); err != nil || float64(*into[i]) != value {
			return fmt.Errorf("%.40q is not a number that it takes", part)
		}
	}
	return nil
}
