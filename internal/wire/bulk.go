package wire

import "backstory/internal/memory"

// The actions that tidy gems and collections. Those on many gems commit in batches, and
// repeating one that was interrupted finishes it.
var (
	UpdateGems = Action[UpdateGemsParams, ChangedReply]{Name: "contextEngine.updateGems"}
	DeleteGems = Action[GemIDsParams, ChangedReply]{Name: "contextEngine.deleteGems"}
	// RestoreGems undoes a deletion or an edit of labels, given the gems as they were.
	RestoreGems   = Action[RestoreGemsParams, RestoredReply]{Name: "contextEngine.restoreGems"}
	GetKindLabels = Action[KindsParams, KindLabelsReply]{Name: "contextEngine.getKindLabels"}

	ListCollections  = Action[None, CollectionsReply]{Name: "collections.list", Paged: "collections"}
	RenameCollection = Action[RenameCollectionParams, ChangedReply]{Name: "collections.rename"}
)

// GemIDsParams names gems. Those that no longer exist are passed over.
type GemIDsParams struct {
	IDs []string `json:"ids"`
}

// UpdateGemsParams holds the change to make to each gem that still exists.
type UpdateGemsParams struct {
	IDs  []string       `json:"ids"`
	Edit memory.GemEdit `json:"edit"`
}

// ChangedReply counts the gems that a request changed.
type ChangedReply struct {
	Changed int `json:"changed"`
}

// RestoreGemsParams holds whole gems, as an earlier reply gave them.
type RestoreGemsParams struct {
	Gems []memory.Gem `json:"gems"`
}

// RestoredReply counts the gems that could not be put back, because they have
// been reworded since, or another gem now says the same.
type RestoredReply struct {
	Superseded int `json:"superseded"`
}

// KindsParams names kinds of request, as in a gem's mutedFor.
type KindsParams struct {
	Kinds []string `json:"kinds"`
}

// KindLabelsReply holds the words for each of them that is known.
type KindLabelsReply struct {
	Labels map[string]string `json:"labels"`
}

// CollectionsReply lists by name the collections in use, and those that
// automatic filing may yet use.
type CollectionsReply struct {
	Collections []memory.Collection `json:"collections"`
}

// RenameCollectionParams renames a collection, or merges it if To is in use.
type RenameCollectionParams struct {
	From string `json:"from"`
	To   string `json:"to"`
}
