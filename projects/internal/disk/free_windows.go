package disk

import "golang.org/x/sys/windows"

// Free returns the bytes that can still be written in a folder, if that is known.
func Free(dir string) (bytes uint64, known bool) {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil || windows.GetDiskFreeSpaceEx(name, &bytes, nil, nil) != nil {
		return 0, false
	}
	return bytes, true
}
