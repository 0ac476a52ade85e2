package doctor

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"backstory/internal/embed"
	"backstory/internal/memory"
	"backstory/manifests"

	"backstory/internal/platform"
)

// With less free space than these, saving is about to fail, or soon will.
const (
	diskFull = 128 << 20
	diskLow  = 1 << 30
)

func (d Doctor) disk() Check {
	// Before the first run, the folder that will hold the library stands for it.
	dir := d.Home.Dir
	for _, err := os.Stat(dir); err != nil && dir != filepath.Dir(dir); _, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	free, err := platform.FreeSpace(dir)
	if err != nil {
		return Check{Status: Warning, Detail: fmt.Sprintf("The free space at %s is unknown: %v.", dir, err), Fix: "Make sure that you can read that folder."}
	}
	return gradeDisk(free, d.Home.Dir)
}

func gradeDisk(free uint64, dir string) Check {
	if free >= diskLow {
		return Check{Status: OK, Detail: fmt.Sprintf("%.1f GB free", float64(free)/1e9)}
	}
	check := Check{Status: Warning, Detail: fmt.Sprintf("Only %d MB are free for %s.", free/1e6, dir), Fix: "Free some space on that disk."}
	if free < diskFull {
		check.Status = Failed
	}
	return check
}

// library is never repaired here: only the user can choose to give up data.
func (d Doctor) library(answer *hostAnswer) Check {
	if !answer.Success {
		return Check{Status: Failed, Detail: sentence(answer.Error), Fix: "Put that right; " + d.Home.Log() + " has more."}
	}
	return Check{Status: OK, Detail: fmt.Sprintf("%s (gems: %d, sources: %d)", answer.Home, answer.Stats.Gems, answer.Stats.Sources)}
}

// model asks the daemon, which alone knows the model or folder that the user chose.
func (d Doctor) model(ctx context.Context, manifest manifests.Manifest) Check {
	answer, err := ask(ctx, manifest)
	if err != nil || !answer.Success {
		return Check{Status: Failed, Detail: "The daemon stopped answering.", Fix: "See " + d.Home.Log() + "."}
	}
	model := answer.Model
	switch model.State {
	case memory.ModelReady:
		return Check{Status: OK, Detail: fmt.Sprintf("%s, on backend %s", model.ID, answer.Stats.Backend)}
	case memory.ModelDownloading:
		return Check{
			Status: Warning, Fix: "Wait; `backstory status` follows the download.",
			Detail: fmt.Sprintf("%s is downloading (%d of %d MB).", model.ID, model.DoneBytes/1e6, model.TotalBytes/1e6),
		}
	}
	check := Check{
		Status: Failed, Detail: "Search uses keywords alone. " + sentence(model.Reason),
		Fix: "Put that right, then run `backstory stop`.",
	}
	// A download is no cure for a missing runtime, which has a check of its own.
	if spec, ok := embed.Find(model.ID); ok && model.State == memory.ModelMissing && model.Reason != embed.ErrRuntimeMissing.Error() {
		check.repair = func() error {
			if err := d.FetchModel(ctx, spec); err != nil {
				return err
			}
			return d.stopDaemon()
		}
	}
	return check
}
