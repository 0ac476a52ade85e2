package wire

import (
	"bytes"
	"encoding/json"

	"backstory/internal/memory"
)

// The actions on the host itself.
var (
	IsReady   = Action[None, ReadyReply]{Name: "contextEngine.isReady"}
	GetStats  = Action[None, StatsReply]{Name: "contextEngine.getStats"}
	GetStatus = Action[None, StatusReply]{Name: "host.status"}
	Stop      = Action[None, None]{Name: "host.stop"}
	Cancel    = Action[CancelParams, None]{Name: "host.cancel"}

	GetSettings    = Action[None, SettingsReply]{Name: "settings.get"}
	UpdateSettings = Action[UpdateSettingsParams, SettingsReply]{Name: "settings.update"}
	// FetchModel starts downloading the chosen model; GetStatus follows it.
	FetchModel = Action[None, None]{Name: "model.fetch"}
)

// ReadyReply says that the library is open.
type ReadyReply struct {
	IsReady bool `json:"isReady"`
}

// StatsReply counts what the library holds.
type StatsReply struct {
	Stats memory.Stats `json:"stats"`
}

// StatusReply describes the running daemon.
type StatusReply struct {
	Version    string             `json:"version"`
	PID        int                `json:"pid"`
	Home       string             `json:"home"`
	Log        string             `json:"log"`
	Stats      memory.Stats       `json:"stats"`
	Model      memory.ModelStatus `json:"model"`
	Protection memory.Protection  `json:"protection"`
}

// CancelParams names a request in flight on the same connection.
type CancelParams struct {
	Target RequestID `json:"target"`
}

// UpdateSettingsParams holds the settings to change.
type UpdateSettingsParams struct {
	Settings SettingsPatch `json:"settings"`
}

// SettingsPatch is a JSON object with some of the fields of memory.Settings.
type SettingsPatch map[string]json.RawMessage

// Apply changes the fields that the patch names. It refuses an unknown one,
// which would otherwise look as if it had been set.
func (p SettingsPatch) Apply(settings *memory.Settings) error {
	encoded, err := Marshal(p)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	return describeDecodeError(decoder.Decode(settings))
}

// SettingsReply holds the settings, and the models to choose from.
type SettingsReply struct {
	Settings memory.Settings      `json:"settings"`
	Models   []memory.ModelChoice `json:"models"`
}
