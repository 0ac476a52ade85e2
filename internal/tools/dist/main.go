// Dist packs a built checkout into dist/: the release archive for this
// platform, the extension's zip for the Web Store, and a checksum for each.
// Run it from the top of the checkout, as make dist does.
//
//	go run ./internal/tools/dist bin/backstory
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"backstory/internal/embed"
	"backstory/internal/platform"
)

const outDir = "dist"

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: dist BINARY")
	}
	r := release{os: runtime.GOOS, checkout: ".", binary: args[0]}
	var err error
	if pinned, ok := embed.RuntimeFile(); ok {
		if r.runtime, err = embed.RuntimeCachePath(); err != nil {
			return err
		}
		if !pinned.Matches(r.runtime) {
			return fmt.Errorf("%s is missing or damaged; run make build", r.runtime)
		}
	}
	if r.notices, r.extensionNotices, err = notices(r); err != nil {
		return fmt.Errorf("collect the licences: %w", err)
	}

	archive, err := r.archiveFiles()
	if err != nil {
		return err
	}
	name := fmt.Sprintf("backstory-%s-%s-%s", platform.Version, runtime.GOOS, runtime.GOARCH)
	suffix, pack := ".tar.gz", packTar
	if r.os == "windows" {
		suffix, pack = ".zip", packZip
	}
	if err := publish(name+suffix, pack, inFolder(name, archive)); err != nil {
		return err
	}

	store, err := r.storeFiles()
	if err != nil {
		return err
	}
	return publish("backstory-"+platform.Version+"-extension.zip", packZip, store)
}

// publish writes one package and its checksum, and prints its path.
func publish(name string, pack packer, files []file) error {
	var packed bytes.Buffer
	if err := pack(&packed, files); err != nil {
		return fmt.Errorf("pack %s: %w", name, err)
	}
	if err := os.MkdirAll(outDir, 0o755); err != nil {
		return err
	}
	path := filepath.Join(outDir, name)
	if err := os.WriteFile(path, packed.Bytes(), 0o644); err != nil {
		return err
	}
	fmt.Printf("%s (%.1f MB)\n", path, float64(packed.Len())/1e6)
	return os.WriteFile(path+".sha256", checksums(file{name: name, data: packed.Bytes()}), 0o644)
}

// checksums lists the files as sha256sum does.
func checksums(files ...file) []byte {
	var list []byte
	for _, f := range files {
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(f.data), f.name)
	}
	return list
}
