package platform

import "golang.org/x/sys/windows"

// FreeSpace returns the bytes that this user may still write beside dir.
func FreeSpace(dir string) (free uint64, err error) {
	path, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(path, &free, nil, nil)
	}
	return free, err
}
