//go:build cgo && ORT && unix

package embed

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A process loads the runtime once, so each case runs a copy of this test
// program, through a symbolic link and with an empty cache.
func TestTheRuntimeBesideTheProgram(t *testing.T) {
	const folderVariable = "EMBED_TEST_FOLDER"
	if folder := os.Getenv(folderVariable); folder != "" {
		_, err := Open(Specs()[0], Options{Folder: folder})
		fmt.Printf("missing %v: %v\n", errors.Is(err, ErrRuntimeMissing), err)
		return
	}
	folder, dirErr := sharedModel(t, DefaultModel).spec.Dir()
	library, libraryErr := RuntimePath()
	self, selfErr := os.Executable()
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	program := filepath.Join(dir, "program")
	if err := errors.Join(dirErr, libraryErr, selfErr, os.WriteFile(program, readFile(t, self), 0o700), os.Symlink(program, link)); err != nil {
		t.Fatal(err)
	}
	expect := func(want string) {
		t.Helper()
		child := exec.CommandContext(t.Context(), link, "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), folderVariable+"="+folder, "BACKSTORY_CACHE="+t.TempDir())
		if output, err := child.CombinedOutput(); err != nil || !strings.Contains(string(output), want) {
			t.Errorf("want %q; got %v: %s", want, err, output)
		}
	}
	expect("missing true: the ONNX Runtime library is neither")
	whole := readFile(t, library)
	writeFile(t, filepath.Join(dir, runtimeName()), whole[:len(whole)/2])
	expect("is damaged")
	writeFile(t, filepath.Join(dir, runtimeName()), whole)
	expect("missing false: <nil>")
}
