package editor

import "github.com/AllenDang/cimgui-go/imgui"

type tunnelTool struct {
	idleTool
	e *Editor
}

func newTunnelTool(e *Editor) *tunnelTool { return &tunnelTool{e: e} }

func (*tunnelTool) press(imgui.Vec2)   {}
func (*tunnelTool) cancel() bool       { return false }
func (*tunnelTool) options()           {}
func (*tunnelTool) hints() [][2]string { return nil }

func tunnelActions() []action { return nil }
