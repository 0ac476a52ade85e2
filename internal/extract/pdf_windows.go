package extract

import "syscall"

// childAttributes keeps a console window from flashing up for each PDF.
func childAttributes() *syscall.SysProcAttr {
	const createNoWindow = 0x08000000
	return &syscall.SysProcAttr{CreationFlags: createNoWindow}
}

// limitOwnTime has no counterpart on Windows, where a child whose parent has died
// ends at the next page, on the broken pipe.
func limitOwnTime() {}
