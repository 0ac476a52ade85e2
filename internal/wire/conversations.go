package wire

import "backstory/internal/memory"

// The actions on bundles, presets, receipts and the inbox.
var (
	OpenDocument    = Action[IndexParams, DocumentReply]{Name: "documents.open"}
	SuggestMentions = Action[MentionsParams, MentionsReply]{Name: "mentions.suggest"}

	GetBundle        = Action[memory.Conversation, BundleReply]{Name: "bundle.get"}
	UpdateBundle     = Action[UpdateBundleParams, BundleReply]{Name: "bundle.update"}
	MoveConversation = Action[MoveParams, None]{Name: "conversation.move"}
	MessageSent      = Action[SentParams, SentReply]{Name: "conversation.sent"}

	ListPresets  = Action[None, PresetsReply]{Name: "presets.list", Paged: "presets"}
	SavePreset   = Action[SavePresetParams, None]{Name: "presets.save"}
	DeletePreset = Action[PresetParams, None]{Name: "presets.delete"}

	ListReceipts   = Action[ListReceiptsParams, ReceiptsReply]{Name: "receipts.list", Paged: "receipts"}
	GetUsage       = Action[SiteParams, UsageReply]{Name: "receipts.usage", Paged: "usage"}
	DeleteReceipts = Action[SiteParams, None]{Name: "receipts.delete"}
	DeleteReceipt  = Action[ReceiptParams, None]{Name: "receipts.deleteOne"}

	ListInbox      = Action[None, InboxReply]{Name: "inbox.list", Paged: "proposals"}
	Propose        = Action[ProposeParams, InboxReply]{Name: "inbox.propose"}
	AnswerProposal = Action[AnswerProposalParams, AnswerProposalReply]{Name: "inbox.answer"}
)

// DocumentReply describes a document that can now be attached: the library's
// own source if it has this text, or else a cached one.
type DocumentReply struct {
	Source memory.IndexedSource `json:"source"`
	// Piece is the selection if one was given, or else the whole document.
	Piece memory.Piece `json:"piece"`
	// Outcome is "unchanged" when nothing had to be read or embedded.
	Outcome memory.Outcome `json:"outcome"`
}

// MentionsParams holds what was typed after an @.
type MentionsParams struct {
	Text string `json:"text"`
}

// MentionsReply lists the best few sources and presets for it.
type MentionsReply struct {
	Mentions []memory.Mention `json:"mentions"`
	Presets  []string         `json:"presets"`
}

// UpdateBundleParams changes a conversation's bundle, in the order of its fields.
type UpdateBundleParams struct {
	memory.Conversation
	Clear  bool           `json:"clear,omitempty"`
	Remove []string       `json:"remove,omitempty"`
	Preset string         `json:"preset,omitempty"`
	Add    []memory.Piece `json:"add,omitempty"`
}

// BundleReply lists a bundle.
type BundleReply struct {
	Attachments []memory.Attachment `json:"attachments"`
}

// MoveParams gives a new chat's bundle and receipts to its real id.
type MoveParams struct {
	memory.Conversation
	To string `json:"to"`
}

// SentParams describes a message that was really sent. Of the gems and contexts
// that were added to it, those that are still in its text go on the receipt.
type SentParams struct {
	memory.Conversation
	Message    string           `json:"message"`
	MessageKey string           `json:"messageKey,omitempty"`
	GemIDs     []string         `json:"gemIds,omitempty"`
	Contexts   []memory.Context `json:"contexts,omitempty"`
	// Removed lists the ids of the gems and sources that the user took out before accepting.
	Removed []string `json:"removed,omitempty"`
	// Temporary chats leave no receipt and propose nothing.
	Temporary bool `json:"temporary,omitempty"`
}

// SentReply holds the receipt, if anything was told, and any new proposals.
type SentReply struct {
	Receipt   *memory.Receipt   `json:"receipt,omitempty"`
	Proposals []memory.Proposal `json:"proposals"`
}

// SavePresetParams saves a conversation's bundle under a name.
type SavePresetParams struct {
	memory.Conversation
	Name string `json:"name"`
	// Replace allows a name that is taken.
	Replace bool `json:"replace,omitempty"`
}

// PresetParams names a preset.
type PresetParams struct {
	Name string `json:"name"`
}

// PresetsReply lists the presets by name.
type PresetsReply struct {
	Presets []memory.Preset `json:"presets"`
}

// ListReceiptsParams narrows receipts to a site, or to one of its conversations.
type ListReceiptsParams struct {
	memory.Conversation
	Limit int `json:"limit,omitempty"`
}

// ReceiptsReply lists receipts, newest first.
type ReceiptsReply struct {
	Receipts []memory.Receipt `json:"receipts"`
}

// ReceiptParams names one receipt.
type ReceiptParams struct {
	ID string `json:"id"`
}

// SiteParams names a site, or none for all of them.
type SiteParams struct {
	Site string `json:"site,omitempty"`
}

// UsageReply covers every gem and source, the most sent first.
type UsageReply struct {
	Usage []memory.Usage `json:"usage"`
	// Messages counts the receipts of every site.
	Messages map[string]int `json:"messages"`
}

// ProposeParams puts a fact in the inbox.
type ProposeParams struct {
	Value string `json:"value"`
	Site  string `json:"site,omitempty"`
}

// InboxReply lists proposals, newest first.
type InboxReply struct {
	Proposals []memory.Proposal `json:"proposals"`
}

// AnswerProposalParams keeps a proposal, reworded if Value is set, or dismisses it for good.
type AnswerProposalParams struct {
	ID     string `json:"id"`
	Accept bool   `json:"accept"`
	Value  string `json:"value,omitempty"`
}

// AnswerProposalReply holds the gem that an accepted proposal became.
type AnswerProposalReply struct {
	Saved *SavedGemReply `json:"saved,omitempty"`
}
