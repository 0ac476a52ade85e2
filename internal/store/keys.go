package store

// Format is the version of the layout below, which docs/storage.md describes.
const Format = 1

// Every key in the store. A prefix is followed by an id.
const (
	formatKey   = "format"   // Format, in decimal
	settingsKey = "settings" // memory.Settings as JSON

	gemPrefix     = "gem/"     // memory.Gem as JSON
	profilePrefix = "profile/" // the gem's Profile
)
