package llm

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"backstory/internal/memory"
)

const maxQuoteLength = 200

// replyError is something wrong with a reply. Its text follows the server's name.
type replyError struct {
	cause memory.LLMCause
	text  string
}

func (e *replyError) Error() string { return e.text }

var (
	errBlocked    = &replyError{memory.CauseBlocked, "blocked the request or its reply under its content rules."}
	errEmpty      = &replyError{memory.CauseEmpty, "sent an empty reply. Try again, or choose another model."}
	errGarbled    = &replyError{memory.CauseMalformed, "sent a reply that is not in its API's format. Check the address and the provider."}
	errNotAsAsked = &replyError{memory.CauseMalformed, "did not reply with the JSON that was asked for. A larger model may do better."}
	errCut        = &replyError{memory.CauseCut, "broke off before the end of its reply. Try again."}
	errTooLong    = &replyError{memory.CauseCut, "reached the length limit before the end of its reply."}
)

// unreachableError is a failure before the request was sent.
type unreachableError struct{ error }

// refusal is an error that the server reported, before or within a stream.
type refusal struct {
	status int
	// message is untrusted, and may repeat the key or the request.
	message string
	// badKey and spent refine a status: the key was refused, or waiting a minute will not help.
	badKey, spent bool
}

func (r refusal) Error() string { return fmt.Sprintf("HTTP %d", r.status) }

// failure words an error for the user.
func (m *Model) failure(use memory.LLMUse, err error) error {
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	cause, text := errCut.cause, errCut.text
	if wrong, ok := errors.AsType[*replyError](err); ok {
		cause, text = wrong.cause, wrong.text
	} else if refused, ok := errors.AsType[refusal](err); ok {
		cause, text = m.explain(use, refused)
	} else if unreachable, ok := errors.AsType[unreachableError](err); ok {
		cause, text = memory.CauseUnreachable, "could not be reached ("+m.quote(rootCause(unreachable.error))+"). Check the address, and that the server is running."
	} else if errors.Is(err, context.DeadlineExceeded) {
		cause, text = memory.CauseTimeout, "did not answer in time."
	}
	server := "The model at " + m.endpoint.url().Host
	if m.endpoint.Provider == memory.Gemini {
		server = "Gemini"
	}
	return &memory.LLMFailure{Cause: cause, Message: server + " " + text, Use: use, At: memory.Now()}
}

func (m *Model) explain(use memory.LLMUse, r refusal) (memory.LLMCause, string) {
	// A summary's failure is stored, and must not keep the words of a page that is later deleted.
	said := ""
	if r.message != "" && use != memory.UseSummaries {
		said = " It said: " + m.quote(r.message)
	}
	switch {
	case r.status == http.StatusUnauthorized && m.key == "":
		return memory.CauseKey, "needs an API key, and none is saved for this address."
	case r.status == http.StatusUnauthorized || r.badKey:
		// Servers quote parts of a wrong key, which no scrubbing would find.
		return memory.CauseKey, "did not accept the API key. Enter it again in Settings, or with `backstory llm set --key`."
	case r.status == http.StatusForbidden:
		return memory.CauseKey, "denied access. Check that the API key may use this model."
	case r.spent || r.status == http.StatusPaymentRequired:
		return memory.CauseQuota, "says that the daily quota or the credit is used up. Try again tomorrow, or check your plan."
	case r.status == http.StatusTooManyRequests:
		return memory.CauseRateLimit, "is limiting requests. Try again in a minute."
	case r.status == http.StatusNotFound:
		return memory.CauseNoSuchModel, fmt.Sprintf("does not know the model %q. Check its name and the address.", m.quote(m.Name())) + said
	case r.status == http.StatusRequestTimeout || r.status == http.StatusGatewayTimeout:
		return memory.CauseTimeout, "did not answer in time."
	case r.status/100 == 3:
		return memory.CauseRefused, "redirects elsewhere, which Backstory does not follow. Set the final address."
	case r.status/100 == 4:
		return memory.CauseRefused, fmt.Sprintf("refused the request (HTTP %d).", r.status) + said
	default:
		return memory.CauseRefused, "had an error of its own. Try again later." + said
	}
}

// quote makes outside text fit for a message: without the key, on one line, and short.
func (m *Model) quote(text string) string {
	if m.key != "" {
		text = strings.NewReplacer(m.key, "[key]", url.QueryEscape(m.key), "[key]").Replace(text)
	}
	return fmt.Sprintf("%.*s", maxQuoteLength, strings.Join(strings.Fields(text), " "))
}

// rootCause drops the layers that repeat the request's address.
func rootCause(err error) string {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err.Error()
	}
	if request, ok := errors.AsType[*url.Error](err); ok {
		return request.Err.Error()
	}
	return err.Error()
}
