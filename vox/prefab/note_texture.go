package prefab

import (
	"slices"

	"karst/world"
)

type notedTexture struct {
	Pattern   string  `json:"pattern"`
	Size      float32 `json:"size"`
	Strength  float32 `json:"strength"`
	Relief    float32 `json:"relief"`
	GreenDown bool    `json:"green_down,omitempty"`
	Maps      [3]int  `json:"maps,omitzero"` // of the note's images, from 1
}

type notedImage struct {
	Name     string `json:"name"`
	Contents []byte `json:"contents"`

	image world.Image // once it is known
}

// noteTexture adds a texture's images to the note, each once.
func (n *note) noteTexture(t world.Texture) notedTexture {
	if t.Pattern == world.LooksPattern {
		return notedTexture{}
	}
	noted := notedTexture{Pattern: world.PatternNames[t.Pattern], Size: t.Size, Strength: t.Strength, Relief: t.Relief, GreenDown: t.GreenDown}
	for place, image := range t.Maps {
		if image == (world.Image{}) {
			continue
		}
		if noted.Maps[place] = 1 + slices.IndexFunc(n.Images, func(i notedImage) bool { return i.image == image }); noted.Maps[place] == 0 {
			name, contents := image.File()
			n.Images = append(n.Images, notedImage{name, []byte(contents), image})
			noted.Maps[place] = len(n.Images)
		}
	}
	return noted
}

func (n *note) texture(noted notedTexture) world.Texture {
	pattern := world.Pattern(max(slices.Index(world.PatternNames[:], noted.Pattern), 0))
	t := world.Texture{Pattern: pattern, Size: noted.Size, Strength: noted.Strength, Relief: noted.Relief, GreenDown: noted.GreenDown}
	for place, number := range noted.Maps {
		if number < 1 || number > len(n.Images) {
			continue
		}
		from := &n.Images[number-1]
		if from.image == (world.Image{}) {
			from.image = world.NewImage(from.Name, string(from.Contents))
		}
		t.Maps[place] = from.image
	}
	return t.Clamped()
}
