package kit

import (
	"image/color"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
)

// AxisColours stand for X, Y and Z over the picture, where they must show on dark rock.
var AxisColours = [3]color.NRGBA{{236, 104, 96, 255}, {132, 200, 104, 255}, {104, 160, 244, 255}}

// NoChip is the chip of a [Picker] that has none.
var NoChip color.NRGBA

// Opaque returns a colour of three sRGB bytes.
func Opaque(c [3]uint8) color.NRGBA { return color.NRGBA{c[0], c[1], c[2], 255} }

// Faded returns a colour with a share of its opacity.
func Faded(c color.NRGBA, strength float64) color.NRGBA { return fade(c, float32(strength)) }

// DrawTag writes a short text on a plate about a pixel.
func DrawTag(list *imgui.DrawList, at imgui.Vec2, text string) {
	half := imgui.CalcTextSize(text).Mul(0.5)
	pad := half.Add(imgui.Vec2{X: Px(7), Y: Px(3)})
	list.AddRectFilledV(at.Sub(pad), at.Add(pad), Pack(ColorChrome), Px(4), 0)
	list.AddTextVec2(at.Sub(half), Pack(ColorText), text)
}

// PixelLength returns the length of a step on the screen.
func PixelLength(v imgui.Vec2) float32 { return float32(math.Hypot(float64(v.X), float64(v.Y))) }
