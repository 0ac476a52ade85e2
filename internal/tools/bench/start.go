package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"backstory/internal/embed"
	"backstory/internal/memory"
	"backstory/internal/tools/throwaway"
)

// loadModelArg makes this program load the model and print how long that took.
const loadModelArg = "-load-model"

func printLoadTime(spec embed.Spec) error {
	start := time.Now()
	if _, err := embed.Open(spec, embed.Options{}); err != nil {
		return err
	}
	fmt.Println(time.Since(start))
	return nil
}

// timeStart starts a new relay and daemon for each query, in turn with a new
// process that only loads the model.
func (b *bench) timeStart(dir string, queries []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	var ours, model timings
	for i := range queries {
		err := throwaway.In(b.binary, dir, func(library *throwaway.Library) error {
			return ours.timeEach(queries[i:i+1], 0, searchFor(library, memory.Hybrid))
		})
		if err != nil {
			return err
		}
		output, err := exec.Command(self, loadModelArg).Output()
		if err != nil {
			return fmt.Errorf("load the model alone: %w", err)
		}
		took, err := time.ParseDuration(strings.TrimSpace(string(output)))
		if model = append(model, took); err != nil {
			return err
		}
	}
	report("Start to first hybrid result", "%.0f ms, %.1f times the model's %.0f ms", ours.median(), ours.median()/model.median(), model.median())
	return nil
}

// cpuTime adds up the time that a process's threads have run.
func cpuTime(pid int) (total time.Duration) {
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, file := range files {
		var nanoseconds int64
		content, _ := os.ReadFile(file)
		_, _ = fmt.Sscan(string(content), &nanoseconds)
		total += time.Duration(nanoseconds)
	}
	return total
}
