package wire

import "backstory/internal/memory"

// The actions on gems.
var (
	AddGem      = Action[AddGemParams, SavedGemReply]{Name: "contextEngine.addGem"}
	GetGem      = Action[GemParams, GemReply]{Name: "contextEngine.getGem"}
	UpdateGem   = Action[UpdateGemParams, SavedGemReply]{Name: "contextEngine.updateGem"}
	DeleteGem   = Action[GemParams, None]{Name: "contextEngine.deleteGem"}
	GetAllGems  = Action[GetAllGemsParams, GemsReply]{Name: "contextEngine.getAllGems", Paged: "gems"}
	SearchGems  = Action[SearchGemsParams, SearchGemsReply]{Name: "contextEngine.search", Paged: "results"}
	MuteGem     = Action[MuteGemParams, GemReply]{Name: "contextEngine.muteGem"}
	GetOffers   = Action[None, OffersReply]{Name: "contextEngine.getOffers", Paged: "offers"}
	AnswerOffer = Action[AnswerOfferParams, None]{Name: "contextEngine.answerOffer"}

	EnrichPrompt = Action[EnrichParams, EnrichReply]{Name: "enrich-prompt", Paged: "prompt"}
)

// AddGemParams holds a new gem, which needs at least a value.
type AddGemParams struct {
	Gem memory.GemFields `json:"gem"`
}

// GemParams names one gem.
type GemParams struct {
	ID string `json:"id"`
}

// UpdateGemParams holds the fields to change.
type UpdateGemParams struct {
	ID  string           `json:"id"`
	Gem memory.GemFields `json:"gem"`
}

// GemReply holds one gem.
type GemReply struct {
	Gem memory.Gem `json:"gem"`
}

// SavedGemReply holds a gem as it was stored.
type SavedGemReply struct {
	Gem memory.Gem `json:"gem"`
	// Duplicate says that the library already held the gem.
	Duplicate bool           `json:"duplicate,omitempty"`
	Offers    []memory.Offer `json:"offers"`
}

// GetAllGemsParams narrows a listing.
type GetAllGemsParams struct {
	Filters memory.GemFilters `json:"filters,omitzero"`
}

// GemsReply lists gems, newest first.
type GemsReply struct {
	Gems []memory.Gem `json:"gems"`
}

// SearchGemsParams describes a search over gems.
type SearchGemsParams struct {
	Query   string            `json:"query"`
	Filters memory.GemFilters `json:"filters,omitzero"`
	Limit   int               `json:"limit,omitempty"`
	Mode    memory.SearchMode `json:"mode,omitempty"`
	// Site applies that site's rule.
	Site string `json:"site,omitempty"`
}

// SearchGemsReply lists gems, best first.
type SearchGemsReply struct {
	Results []memory.ScoredGem `json:"results"`
}

// MuteGemParams keeps a gem out of one kind of request, or lets it back in.
type MuteGemParams struct {
	ID    string `json:"id"`
	Kind  string `json:"kind"`
	Muted bool   `json:"muted"`
}

// OffersReply lists the open offers.
type OffersReply struct {
	Offers []memory.Offer `json:"offers"`
}

// AnswerOfferParams closes an offer. Replacing hides the older gem, and showing
// it again undoes that.
type AnswerOfferParams struct {
	ID      string `json:"id"`
	OlderID string `json:"olderId"`
	Replace bool   `json:"replace"`
}

// EnrichParams holds a prompt and where it is being typed.
type EnrichParams struct {
	Prompt string `json:"prompt"`
	// History holds the user's earlier messages, oldest first.
	History        []string `json:"history,omitempty"`
	Site           string   `json:"site,omitempty"`
	ConversationID string   `json:"conversationId,omitempty"`
	// Exclude lists ids that the user removed. Nothing takes their place.
	Exclude []string `json:"exclude,omitempty"`
	// Resend lists ids to send although the conversation has had them.
	Resend []string `json:"resend,omitempty"`
	// ActiveDocument is the id of the document last viewed. It needs its setting on.
	ActiveDocument string `json:"activeDocument,omitempty"`
	// Unattended marks a request made on send. It gets nothing unless the site is in automatic mode.
	Unattended bool `json:"unattended,omitempty"`
	// Explicit marks a request that the user asked for, as against one made while
	// they type. Only these may be planned by a language model.
	Explicit bool `json:"explicit,omitempty"`
}

// EnrichReply holds the enriched prompt and what went into it.
type EnrichReply struct {
	memory.Message
}
