package extract

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// childAttributes keeps a console window from flashing up for each PDF.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}

// limitOwnTime has no counterpart on Windows, where a child whose parent has died
// ends at the next page, on the broken pipe.
func limitOwnTime() {}

// reserve returns zeroed memory outside Go's heap, which takes no RAM until it is
// written.
func reserve(size int) []byte {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return make([]byte, size)
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size)
}
