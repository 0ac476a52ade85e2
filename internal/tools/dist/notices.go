package main

import (
	"debug/buildinfo"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	embedding "backstory/internal/embed"
)

// PDFium and ONNX Runtime reach us compiled, without their notices. The runtime's
// file is named for its version, so that an upgrade cannot leave it behind.
//
//go:embed notices
var supplied embed.FS

// notices gathers the licences of others' work: in the whole release, and in the
// extension alone. A component without one stops the release.
func notices(r release) (all, extension []byte, err error) {
	linked, err := goComponents(r.binary)
	if err != nil {
		return nil, nil, err
	}
	bundled, err := npmComponents(filepath.Join(r.checkout, "extension"))
	if err != nil {
		return nil, nil, err
	}
	maps.Copy(linked, bundled)
	all, allErr := licenses(linked)
	extension, extensionErr := licenses(bundled)
	compiled, err := compiledNotices(r.runtime != "")
	return append(all, compiled...), extension, errors.Join(allErr, extensionErr, err)
}

// licenses lists the licence in each component's folder.
func licenses(dirs map[string]string) ([]byte, error) {
	text := []byte("Backstory includes the following work of others.\n")
	for _, name := range slices.Sorted(maps.Keys(dirs)) {
		license, err := licenseIn(dirs[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		text = appendNotice(text, name, license)
	}
	return text, nil
}

func compiledNotices(withRuntime bool) ([]byte, error) {
	notice, err := supplied.ReadFile("notices/pdfium.txt")
	text := appendNotice(nil, "PDFium", notice)
	if err != nil || !withRuntime {
		return text, err
	}
	notice, err = supplied.ReadFile("notices/onnxruntime-" + embedding.RuntimeVersion + ".txt")
	return appendNotice(text, "ONNX Runtime "+embedding.RuntimeVersion, notice), err
}

func appendNotice(text []byte, name string, notice []byte) []byte {
	return fmt.Appendf(text, "\n%s\n%s\n\n%s", strings.Repeat("-", 78), name, notice)
}

// goComponents maps Go itself, and each module linked into binary, to its folder.
func goComponents(binary string) (map[string]string, error) {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	args := []string{"list", "-m", "-f", "{{.Path}} {{.Version}}\t{{.Dir}}"}
	for _, module := range info.Deps {
		if module.Replace == nil { // a replaced module is one of our own
			args = append(args, module.Path)
		}
	}
	modules, err := goOutput(args...)
	if err != nil {
		return nil, err
	}
	root, err := goOutput("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	if _, err := licenseIn(root); err != nil { // Homebrew keeps it one folder up
		root = filepath.Dir(root)
	}
	dirs := map[string]string{"Go " + strings.TrimPrefix(info.GoVersion, "go"): root}
	for line := range strings.Lines(modules) {
		name, dir, _ := strings.Cut(strings.TrimSpace(line), "\t")
		dirs[name] = dir
	}
	return dirs, nil
}

func goOutput(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}

// npmComponents maps each package that the extension bundles to its folder.
func npmComponents(extension string) (map[string]string, error) {
	data, err := os.ReadFile(filepath.Join(extension, "package-lock.json"))
	if err != nil {
		return nil, err
	}
	var lock struct {
		Packages map[string]struct {
			Version       string
			Dev, Optional bool
		}
	}
	if err := json.Unmarshal(data, &lock); err != nil {
		return nil, fmt.Errorf("read package-lock.json: %w", err)
	}
	dirs := map[string]string{}
	for path, entry := range lock.Packages {
		if name, ok := strings.CutPrefix(path, "node_modules/"); ok && !entry.Dev && !entry.Optional {
			dirs[name+" "+entry.Version] = filepath.Join(extension, path)
		}
	}
	return dirs, nil
}

// licenseIn joins the licence and notice files at the top of dir.
func licenseIn(dir string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, entry := range entries {
		name := strings.ToUpper(entry.Name())
		isLicense := strings.Contains(name, "LICEN") || strings.HasPrefix(name, "COPYING") || strings.HasPrefix(name, "NOTICE")
		if !isLicense || entry.IsDir() || strings.HasSuffix(name, ".GO") {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		text = append(append(text, data...), '\n')
	}
	if len(text) == 0 {
		return nil, fmt.Errorf("no licence file in %s", dir)
	}
	return text, nil
}
