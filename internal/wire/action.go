// Package wire owns the protocol: the frames, the envelope around every
// message, and each action's parameters and reply. The extension's types are
// generated from it.
package wire

import "reflect"

// Action is one kind of request, with its parameters and its reply.
type Action[Params, Reply any] struct {
	Name string
	// Paged names the reply's list or text that continues under a cursor when
	// the reply would not fit one frame.
	Paged string
	// Partial is the type of the partial frames that come before the reply, if any do.
	Partial reflect.Type
}

// Signature describes an action without its type parameters.
type Signature struct {
	Name, Paged   string
	Params, Reply reflect.Type
	Partial       reflect.Type
}

// Signature returns the action's description.
func (a Action[Params, Reply]) Signature() Signature {
	return Signature{a.Name, a.Paged, reflect.TypeFor[Params](), reflect.TypeFor[Reply](), a.Partial}
}

// None stands for no parameters, or a reply without fields.
type None struct{}

// Signatures lists every action of the protocol.
func Signatures() []Signature {
	return []Signature{
		IsReady.Signature(), GetStats.Signature(), GetStatus.Signature(), Stop.Signature(), Cancel.Signature(),
		GetSettings.Signature(), UpdateSettings.Signature(), FetchModel.Signature(),
		AddGem.Signature(), GetGem.Signature(), UpdateGem.Signature(), DeleteGem.Signature(),
		GetAllGems.Signature(), SearchGems.Signature(), MuteGem.Signature(),
		GetOffers.Signature(), AnswerOffer.Signature(), EnrichPrompt.Signature(),
		IndexSource.Signature(), UploadPart.Signature(), GetSource.Signature(), LookUpPage.Signature(),
		ListSources.Signature(), SearchSources.Signature(), DeleteSource.Signature(), RetrySource.Signature(),
		Answer.Signature(), GetLLMStatus.Signature(), SetLLMKey.Signature(), TestLLM.Signature(),
		Import.Signature(), AddGems.Signature(), Export.Signature(),
		Research.Signature(), OpenDocument.Signature(), SuggestMentions.Signature(),
		GetBundle.Signature(), UpdateBundle.Signature(), MoveConversation.Signature(), MessageSent.Signature(),
		ListPresets.Signature(), SavePreset.Signature(), DeletePreset.Signature(),
		ListReceipts.Signature(), GetUsage.Signature(), DeleteReceipts.Signature(),
		UpdateGems.Signature(), DeleteGems.Signature(), RestoreGems.Signature(), GetKindLabels.Signature(),
		ListCollections.Signature(), RenameCollection.Signature(), DeleteReceipt.Signature(),
		Forget.Signature(), Purge.Signature(), TakeSnapshot.Signature(),
		ListInbox.Signature(), Propose.Signature(), AnswerProposal.Signature(),
	}
}
