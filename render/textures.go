package render

import (
	"image"

	"karst/internal/crash"
	"karst/render/gpu"
	"karst/render/internal/mirror"
	"karst/render/internal/texture"
	"karst/render/look"
)

// textures is the look's texture, which is on the GPU only while the look has one.
type textures struct {
	colour, height, normal asset[image.RGBA64]
	side                   int // of the one that is uploaded; 0 for none
	due                    bool
	making                 chan texture.Texture
}

// syncTextures follows a look, and reports whether the texture on the GPU is another one now.
func (r *Renderer) syncTextures(s *look.Surface) (changed bool, err error) {
	t := &r.textures
	if !s.Textured() {
		if t.side > 0 || t.making != nil {
			r.targets.buffers[textureTexels].Release()
			r.targets.buffers[textureTexels], *t = nil, textures{}
		}
		return false, nil
	}
	colour, height := t.colour.sync(&r.assets, s.ColourMap, texture.Decode), t.height.sync(&r.assets, s.HeightMap, texture.Decode)
	t.due = t.normal.sync(&r.assets, s.NormalMap, texture.Decode) || colour || height || t.due || t.side == 0 && t.making == nil
	if t.due && t.making == nil {
		made, maps := make(chan texture.Texture, 1), texture.Maps{Colour: t.colour.value, Height: t.height.value, Normal: t.normal.value}
		t.making, t.due = made, false
		crash.Go(func() { made <- texture.New(maps) })
	}
	if t.making == nil {
		return false, nil
	}
	if !r.assets.wait && len(t.making) == 0 {
		r.assets.busy = true
		return false, nil
	}
	made := <-t.making
	data := mirror.Bytes(made.Texels)
	r.targets.buffers[textureTexels].Release()
	t.making, t.side, r.assets.busy = nil, 0, r.assets.busy || t.due
	if r.targets.buffers[textureTexels], err = r.device.NewBuffer(gpu.BufferDesc{Label: "texture", Bytes: int64(len(data))}); err != nil {
		return true, err
	}
	t.side = made.Side
	r.mirror.Staging.Write(r.targets.buffers[textureTexels], 0, data)
	return true, nil
}
