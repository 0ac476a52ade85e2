package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"backstory/installer"
)

// sampleRelease has the real install scripts, and a program that prints its arguments.
func sampleRelease(t *testing.T, goos string) release {
	checkout := t.TempDir()
	must(t, os.CopyFS(filepath.Join(checkout, "installer"), os.DirFS("../../../installer")))
	must(t, os.CopyFS(checkout, fstest.MapFS{
		"LICENSE":                      {Data: []byte("MIT")},
		"backstory":                    {Data: []byte("#!/bin/sh\nprintf '[%s]' \"$@\"\n")},
		"libonnxruntime.so":            {Data: []byte("runtime")},
		"extension/dist/manifest.json": {Data: []byte(`{"name": "Backstory", "key": "MIIB", "icons": {"128": "icons/128.png"}}`)},
		"extension/dist/icons/128.png": {},
		"extension/dist/worker.js.map": {},
	}))
	return release{goos, checkout, filepath.Join(checkout, "backstory"), filepath.Join(checkout, "libonnxruntime.so"), []byte("notices"), []byte("some notices")}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func zipped(t *testing.T, files []file) fs.FS {
	var packed bytes.Buffer
	must(t, packZip(&packed, files))
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	must(t, err)
	return archive
}

func TestArchiveInstallsOnlyWhenWhole(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("install.sh is for Linux and macOS")
	}
	files, err := sampleRelease(t, runtime.GOOS).archiveFiles()
	must(t, err)
	var packed bytes.Buffer
	must(t, packTar(&packed, inFolder("my downloads", files)))
	dir := t.TempDir()
	untar := exec.Command("tar", "-xzf", "-", "-C", dir)
	untar.Stdin = &packed
	must(t, untar.Run())
	dir = filepath.Join(dir, "my downloads")

	if payload, err := installer.FindPayload(filepath.Join(dir, "backstory")); err != nil || payload.Extension == "" {
		t.Errorf("the installer finds %+v (%v)", payload, err)
	}
	script := filepath.Join(dir, "install.sh")
	output, err := exec.Command(script, "--user-data-dir", "a b").CombinedOutput()
	if want := "[install][--user-data-dir][a b]"; err != nil || string(output) != want {
		t.Errorf("install.sh ran %q (%v), want %q", output, err, want)
	}

	must(t, os.WriteFile(filepath.Join(dir, "libonnxruntime.so"), []byte("run"), 0o644))
	output, err = exec.Command(script).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "libonnxruntime.so") || strings.Contains(string(output), "[install]") {
		t.Errorf("with a damaged file, install.sh said %q (%v)", output, err)
	}
}

func TestWindowsArchiveHasItsOwnScript(t *testing.T) {
	files, err := sampleRelease(t, "windows").archiveFiles()
	must(t, err)
	must(t, fstest.TestFS(zipped(t, files), "install.ps1", "SHA256SUMS", "LICENSE", "THIRD-PARTY-LICENSES", "extension/manifest.json"))
}

func TestStoreZipHasIconsAndNoKey(t *testing.T) {
	r := sampleRelease(t, "linux")
	files, err := r.storeFiles()
	must(t, err)
	archive := zipped(t, files)
	data, err := fs.ReadFile(archive, "manifest.json")
	must(t, err)
	var manifest map[string]any
	must(t, json.Unmarshal(data, &manifest))
	if manifest["key"] != nil || manifest["name"] != "Backstory" {
		t.Errorf("manifest = %v", manifest)
	}
	must(t, fstest.TestFS(archive, "icons/128.png", "THIRD-PARTY-LICENSES"))
	if maps, _ := fs.Glob(archive, "*.map"); len(maps) > 0 {
		t.Errorf("source maps were packed: %q", maps)
	}

	must(t, os.Remove(filepath.Join(r.checkout, "extension/dist/icons/128.png")))
	if _, err := r.storeFiles(); err == nil || !strings.Contains(err.Error(), "icon") {
		t.Errorf("without an icon: %v", err)
	}
}

func TestCompiledCodeComesWithItsNotices(t *testing.T) {
	text, err := compiledNotices(true)
	must(t, err)
	for _, holder := range []string{"The PDFium Authors", "FreeType", "Microsoft Corporation", "THIRD PARTY SOFTWARE NOTICES"} {
		if !bytes.Contains(text, []byte(holder)) {
			t.Errorf("%q is not named", holder)
		}
	}
}
