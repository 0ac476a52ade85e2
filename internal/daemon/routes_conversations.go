package daemon

import (
	"context"

	"backstory/internal/library"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

func (d *daemon) conversationRoutes() []handler {
	return []handler{
		route(wire.EnrichPrompt, func(ctx context.Context, p wire.EnrichParams) (wire.EnrichReply, error) {
			message, err := d.library.Enrich(ctx, library.Draft{
				Prompt: p.Prompt, History: p.History, Conversation: memory.Conversation{Site: p.Site, ConversationID: p.ConversationID},
				ActiveDocument: p.ActiveDocument, Exclude: p.Exclude, Resend: p.Resend, Explicit: p.Explicit, Unattended: p.Unattended,
			})
			return wire.EnrichReply{Message: message}, err
		}),
		route(wire.OpenDocument, func(ctx context.Context, p wire.IndexParams) (wire.DocumentReply, error) {
			page, err := d.pageOf(p)
			if err != nil {
				return wire.DocumentReply{}, err
			}
			document, err := d.library.OpenDocument(ctx, page)
			return wire.DocumentReply(document), err
		}),
		route(wire.SuggestMentions, func(_ context.Context, p wire.MentionsParams) (wire.MentionsReply, error) {
			mentions, presets, err := d.library.SuggestMentions(p.Text)
			return wire.MentionsReply{Mentions: mentions, Presets: presets}, err
		}),
		route(wire.GetBundle, func(_ context.Context, c memory.Conversation) (wire.BundleReply, error) {
			attachments, err := d.library.Bundle(c)
			return wire.BundleReply{Attachments: attachments}, err
		}),
		route(wire.UpdateBundle, func(_ context.Context, p wire.UpdateBundleParams) (wire.BundleReply, error) {
			change := library.BundleChange{Clear: p.Clear, Remove: p.Remove, Preset: p.Preset, Add: p.Add}
			attachments, err := d.library.UpdateBundle(p.Conversation, change)
			return wire.BundleReply{Attachments: attachments}, err
		}),
		route(wire.MoveConversation, func(_ context.Context, p wire.MoveParams) (wire.None, error) {
			return wire.None{}, d.library.MoveConversation(p.Conversation, p.To)
		}),
		route(wire.MessageSent, func(_ context.Context, p wire.SentParams) (wire.SentReply, error) {
			receipt, proposals, err := d.library.RecordSent(library.Sent(p))
			return wire.SentReply{Receipt: receipt, Proposals: proposals}, err
		}),
		route(wire.ListPresets, func(context.Context, wire.None) (wire.PresetsReply, error) {
			presets, err := d.library.Presets()
			return wire.PresetsReply{Presets: presets}, err
		}),
		route(wire.SavePreset, func(_ context.Context, p wire.SavePresetParams) (wire.None, error) {
			return wire.None{}, d.library.SavePreset(p.Conversation, p.Name, p.Replace)
		}),
		route(wire.DeletePreset, func(_ context.Context, p wire.PresetParams) (wire.None, error) {
			return wire.None{}, d.library.DeletePreset(p.Name)
		}),
		route(wire.ListReceipts, func(_ context.Context, p wire.ListReceiptsParams) (wire.ReceiptsReply, error) {
			receipts, err := d.library.Receipts(p.Conversation, p.Limit)
			return wire.ReceiptsReply{Receipts: receipts}, err
		}),
		route(wire.GetUsage, func(_ context.Context, p wire.SiteParams) (wire.UsageReply, error) {
			usage, messages, err := d.library.Usage(p.Site)
			return wire.UsageReply{Usage: usage, Messages: messages}, err
		}),
		route(wire.DeleteReceipts, func(_ context.Context, p wire.SiteParams) (wire.None, error) {
			return wire.None{}, d.library.DeleteReceipts(p.Site)
		}),
		route(wire.DeleteReceipt, func(_ context.Context, p wire.ReceiptParams) (wire.None, error) {
			return wire.None{}, d.library.DeleteReceipt(p.ID)
		}),
		route(wire.ListInbox, func(context.Context, wire.None) (wire.InboxReply, error) {
			proposals, err := d.library.Inbox()
			return wire.InboxReply{Proposals: proposals}, err
		}),
		route(wire.Propose, func(_ context.Context, p wire.ProposeParams) (wire.InboxReply, error) {
			proposals, err := d.library.Propose(p.Site, p.Value)
			return wire.InboxReply{Proposals: proposals}, err
		}),
		route(wire.AnswerProposal, func(ctx context.Context, p wire.AnswerProposalParams) (wire.AnswerProposalReply, error) {
			saved, err := d.library.AnswerProposal(ctx, p.ID, p.Accept, p.Value)
			return wire.AnswerProposalReply{Saved: (*wire.SavedGemReply)(saved)}, err
		}),
	}
}
