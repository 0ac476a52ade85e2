package wire

import "backstory/internal/memory"

// The actions that forget, and guard against loss.
var (
	Forget = Action[ForgetParams, memory.Forgotten]{Name: "library.forget"}
	// Purge replies once nothing that was deleted is left on disk.
	Purge        = Action[None, None]{Name: "library.purge"}
	TakeSnapshot = Action[None, None]{Name: "library.snapshot"}
)

// ForgetParams says what to forget.
type ForgetParams struct {
	memory.Scope
	// DryRun only counts.
	DryRun bool `json:"dryRun,omitempty"`
}
