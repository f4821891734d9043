package ui

import (
	"image"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/render/gpu"
)

// These types mirror ImGui's structs, read in place. cimgui-go's accessors cost a C call a field,
// and take its vectors of pointers for vectors of values. The assertions fail to compile if an
// upgrade changes a struct's size; the tests check the fields.
var (
	_ = [1]int{}[unsafe.Sizeof(drawData{})^unsafe.Sizeof(*imgui.DrawData{}.CData)]
	_ = [1]int{}[unsafe.Sizeof(drawCommand{})^unsafe.Sizeof(*imgui.DrawCmd{}.CData)]
	_ = [1]int{}[unsafe.Sizeof(textureData{})^unsafe.Sizeof(*imgui.TextureData{}.CData)]
	_ = [1]int{}[unsafe.Sizeof(gpu.Vertex{})^unsafe.Sizeof(*imgui.DrawVert{}.CData)]
)

type vector[T any] struct {
	size, _ int32
	data    *T
}

func (v *vector[T]) slice() []T {
	if v == nil {
		return nil
	}
	return unsafe.Slice(v.data, v.size)
}

type drawData struct {
	_                 bool
	_                 int32
	indices, vertices int32
	lists             vector[*drawList]
	origin, _, scale  [2]float32
	_                 uintptr
	textures          *vector[*textureData]
}

// drawList is the start of ImDrawList.
type drawList struct {
	commands vector[drawCommand]
	indices  vector[uint16]
	vertices vector[gpu.Vertex]
}

type drawCommand struct {
	clip                           [4]float32
	atlas                          *textureData // nil for the application's own textures
	texture                        imgui.TextureID
	firstVertex, firstIndex, count uint32
	callback, _                    uintptr
	_                              [2]int32
}

type textureData struct {
	_                            int32
	status                       imgui.TextureStatus
	_                            uintptr
	id                           imgui.TextureID
	_                            int32
	width, height, bytesPerPixel int32
	pixels                       *byte
	_, update                    struct{ x, y, w, h uint16 }
	_                            vector[byte]
	_                            [2]int32
}

// picture gives the texture's RGBA pixels without copying them.
func (t *textureData) picture() image.NRGBA {
	w, h := int(t.width), int(t.height)
	return image.NRGBA{Pix: unsafe.Slice(t.pixels, 4*w*h), Stride: 4 * w, Rect: image.Rect(0, 0, w, h)}
}

func bytesOf[T any](s []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(element)))
}
