package view

import (
	"karst/editor/internal/stage"
	"karst/world"
)

// The rig imports this package, so its tests are outside it. They reach its state through the ruler.

func RulerMetres(ruler stage.Tool) float64 { return ruler.(*rulerTool).metres().Len() }

func PersonAt(ruler stage.Tool) world.Pos { return ruler.(*rulerTool).e.personAt }
