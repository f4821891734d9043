package app

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"karst/editor"
	"karst/internal/crash"
	"karst/render/gpu"
)

func cacheDir() string { return filepath.Join(xdg.CacheHome, "karst") }

func crashDir() string { return filepath.Join(userDirs().State, crash.Folder) }

// spillDir is on disk, where the temporary folder may be in RAM. It is that folder if there is no other.
func spillDir() string {
	if os.MkdirAll(cacheDir(), 0o700) != nil {
		return ""
	}
	return cacheDir()
}

func userDirs() editor.Dirs {
	return editor.Dirs{
		Config:   filepath.Join(xdg.ConfigHome, "karst"),
		State:    filepath.Join(xdg.StateHome, "karst"),
		Cache:    cacheDir(),
		Prefabs:  filepath.Join(xdg.DataHome, "karst", "prefabs"),
		Looks:    filepath.Join(xdg.DataHome, "karst", "looks"),
		Pictures: filepath.Join(cmp.Or(xdg.UserDirs.Pictures, xdg.Home), "Karst"),
		Manual:   manualPage(),
	}
}

// manualPage looks for the guide's first page beside the program, as that is installed, unzipped or built. It is "" if there is none.
func manualPage() string {
	program, _ := os.Executable() // without it the working folder is tried
	for _, place := range []string{"../share/doc/karst", "manual"} {
		page := filepath.Join(filepath.Dir(program), place, "docs/guide/start.html")
		if _, err := os.Stat(page); err == nil {
			return page
		}
	}
	return ""
}

// leastGPUMemory is the smallest budget that is taken. The renderer's tables would overrun one much smaller, in silence.
const leastGPUMemory = 16 << 20

// openGPU is a variable so that the commands of a test run can take turns on one device.
var openGPU = gpu.Open

func (e *env) openDevice(surface gpu.Surface) (*gpu.Device, error) {
	return e.openDeviceBut(nil, surface)
}

func (e *env) openDeviceBut(unfit map[int]error, surface gpu.Surface) (*gpu.Device, error) {
	if e.GPUMemory > 0 && e.GPUMemory < leastGPUMemory {
		return nil, fmt.Errorf("that is too little GPU memory to draw with; give --gpu-memory %dMB or more, or leave it out", leastGPUMemory>>20)
	}
	return openGPU(gpu.Options{
		Pick: e.GPU, Validate: e.Validate, CacheDir: cacheDir(), Surface: surface, Unfit: unfit,
		OnMessage: func(message string) { e.warn(message) },
	})
}
