package embed

import (
	"os"
	"path/filepath"
	"runtime"

	"backstory/internal/memory"
	"backstory/internal/platform"
)

// RuntimeVersion is the release of ONNX Runtime in use. Check a later one for
// telemetry before moving to it: 1.30.0 for Linux contains an uploader.
const RuntimeVersion = "1.26.0"

// ErrRuntimeMissing means that no usable ONNX Runtime library was found.
var ErrRuntimeMissing = memory.Errorf(memory.ErrUnavailable,
	"the ONNX Runtime library is neither beside the program nor in the cache; install Backstory again (from source: make install)")

// RuntimeFile is this platform's library within the npm package
// onnxruntime-node. It is false where Microsoft publishes none.
func RuntimeFile() (File, bool) {
	file, ok := map[string]File{
		"linux/amd64":   {"bin/napi-v6/linux/x64/libonnxruntime.so.1", 37208616, "57625571931dd813257ed422fe73ba2c25aadcc5640d9c6743e71540135c227e"},
		"linux/arm64":   {"bin/napi-v6/linux/arm64/libonnxruntime.so.1", 19543040, "115ecb838e703d390262b8b4d07d5248e6693c67658d4c98c48f94905ab27af4"},
		"darwin/arm64":  {"bin/napi-v6/darwin/arm64/libonnxruntime.1.26.0.dylib", 37797768, "e51438fb319250db7cba147049ab26fe6fa842f4d6f7c849256cab57ad4cc703"},
		"windows/amd64": {"bin/napi-v6/win32/x64/onnxruntime.dll", 25355576, "c444a0d4b08d4d0b0fa78300ae9c8ae9ff3f59276a81dd5a823eb8bc19d962d6"},
		"windows/arm64": {"bin/napi-v6/win32/arm64/onnxruntime.dll", 26190136, "5216696df3712e384e5fe95f22d3f78c835a371d840df2cdbcc0e3a69dab3e45"},
	}[runtime.GOOS+"/"+runtime.GOARCH]
	return file, ok
}

// RuntimeCachePath is the library's place in the cache, which need not exist yet.
func RuntimeCachePath() (string, error) {
	cache, err := platform.CacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(cache, "onnxruntime-"+RuntimeVersion, runtimeName()), nil
}

// RuntimePath finds the library: beside the executable, with symbolic links
// resolved, or else in the cache. It fails with ErrRuntimeMissing.
func RuntimePath() (string, error) {
	if program, err := os.Executable(); err == nil {
		if resolved, err := filepath.EvalSymlinks(program); err == nil {
			program = resolved
		}
		if beside := filepath.Join(filepath.Dir(program), runtimeName()); fileSize(beside) >= 0 {
			return beside, nil
		}
	}
	if cached, err := RuntimeCachePath(); err == nil && fileSize(cached) >= 0 {
		return cached, nil
	}
	return "", ErrRuntimeMissing
}

// runtimeName is the file name that hugot looks for.
func runtimeName() string {
	switch runtime.GOOS {
	case "windows":
		return "onnxruntime.dll"
	case "darwin":
		return "libonnxruntime.dylib"
	default:
		return "libonnxruntime.so"
	}
}
