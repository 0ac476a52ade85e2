package doctor

import (
	"context"
	"fmt"

	"backstory/internal/embed"
	"backstory/internal/memory"
	"backstory/manifests"
)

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
