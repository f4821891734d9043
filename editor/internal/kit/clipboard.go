package kit

// cimgui-go's own clipboard handler keeps a small integer in a pointer, which is a fatal error
// under the race detector, and whenever the stack moves while that pointer is on it.

// #include <stdlib.h>
// extern char *kitGetClipboard(void *context);
// extern void kitSetClipboard(void *context, char *text);
import "C"

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
)

// pasted is the text that ImGui was last given, which it reads until it asks again.
var pasted *C.char

func connectClipboard() {
	platform := imgui.CurrentPlatformIO().CData
	platform.Platform_GetClipboardTextFn = (*[0]byte)(C.kitGetClipboard)
	platform.Platform_SetClipboardTextFn = (*[0]byte)(C.kitSetClipboard)
}

//export kitGetClipboard
func kitGetClipboard(_ unsafe.Pointer) *C.char {
	C.free(unsafe.Pointer(pasted))
	pasted = C.CString(current.clipboard.GetClipboard())
	return pasted
}

//export kitSetClipboard
func kitSetClipboard(_ unsafe.Pointer, text *C.char) {
	current.clipboard.SetClipboard(C.GoString(text))
}
