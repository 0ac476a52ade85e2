package platform

import (
	"fmt"
	"iter"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// Linux counts the pages of a mapped file as a process's own from when they are
// first read, along with their neighbours, for as long as the mapping lasts.
// Shedding hands them back to the page cache, from which the next read takes them.

// MappedBytes returns how much of this process's resident memory is mapped files.
func MappedBytes() uint64 {
	statm, _ := os.ReadFile("/proc/self/statm")
	var size, resident, shared uint64
	_, _ = fmt.Sscan(string(statm), &size, &resident, &shared)
	return shared * uint64(os.Getpagesize())
}

// Shed sheds a shared mapping of a file.
func Shed(mapping []byte) { _ = unix.Madvise(mapping, unix.MADV_DONTNEED) }

// ShedFiles sheds the shared mappings of the files that pinned accepts. These
// must stay mapped until it returns, or whatever takes their place is zeroed.
func ShedFiles(pinned func(path string) bool) {
	for m := range mappings("/proc/self/maps") {
		if strings.HasSuffix(m.access, "s") && pinned(m.path) {
			m.shed()
		}
	}
}

// ShedProgram sheds the code and constants of the program and its libraries,
// most of which are read only at the start. No library is ever unloaded.
func ShedProgram() {
	for m := range mappings("/proc/self/smaps") {
		if (m.access == "r-xp" || m.access == "r--p") && strings.HasPrefix(m.path, "/") && m.unmodified {
			m.shed()
		}
	}
}

type mapping struct {
	start, end   uintptr
	access, path string
	// unmodified says that no page has been relocated or patched. Only smaps tells.
	unmodified bool
}

func (m mapping) shed() {
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, m.start, m.end-m.start, unix.MADV_DONTNEED)
}

func mappings(file string) iter.Seq[mapping] {
	return func(yield func(mapping) bool) {
		listing, _ := os.ReadFile(file)
		var m mapping
		for line := range strings.Lines(string(listing)) {
			switch name, rest, _ := strings.Cut(strings.TrimSpace(line), " "); {
			case name == "Anonymous:":
				m.unmodified = strings.TrimSpace(rest) == "0 kB"
			case name == "Swap:":
				m.unmodified = m.unmodified && strings.TrimSpace(rest) == "0 kB"
			case !strings.HasSuffix(name, ":"):
				if !yield(m) {
					return
				}
				m = mapping{}
				if _, err := fmt.Sscanf(name, "%x-%x", &m.start, &m.end); err == nil {
					m.access, _, _ = strings.Cut(rest, " ")
				}
				if at := strings.IndexByte(rest, '/'); at >= 0 {
					m.path = rest[at:]
				}
			}
		}
		yield(m)
	}
}
