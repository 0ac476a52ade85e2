package library

import (
	"context"
	"errors"
	"time"

	"backstory/internal/llm"
	"backstory/internal/memory"
	"backstory/internal/store"
)

// languageModel returns the model that settings name, for one use.
func (l *Library) languageModel(settings memory.LLMSettings) (*llm.Model, error) {
	endpoint := llm.EndpointOf(settings)
	key, err := l.keyFor(endpoint)
	return llm.New(endpoint, key), err
}

// keyFor returns the saved key only to the provider and address that it was saved for.
func (l *Library) keyFor(endpoint llm.Endpoint) (string, error) {
	key, err := l.store.APIKey()
	if err != nil || key.Provider != endpoint.Provider || key.Address != endpoint.Address {
		return "", err
	}
	return key.Secret, nil
}

// LLMStatus describes the language model that the settings name.
func (l *Library) LLMStatus() (memory.LLMStatus, error) {
	// Counted first, so that a status with none pending has the last one's outcome.
	pending := l.summaries.count()
	endpoint := llm.EndpointOf(l.Settings().LLM)
	key, err := l.keyFor(endpoint)
	if err != nil {
		return memory.LLMStatus{}, err
	}
	status := memory.LLMStatus{
		Model: endpoint.Model, Address: endpoint.Address, Local: endpoint.Local(),
		KeyIsSet: key != "", Missing: endpoint.Missing(key != ""), PendingSummaries: pending,
	}
	failure, err := l.store.SummaryFailure()
	if failure != nil && failure.Address == endpoint.Address && failure.Model == endpoint.Model {
		status.LastFailure = &failure.LLMFailure
	}
	return status, err
}

// SetLLMKey saves the key for the present provider and address, in place of any
// other. An empty key removes the saved one.
func (l *Library) SetLLMKey(key string) error {
	key, err := llm.CleanKey(key)
	if err != nil {
		return err
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	endpoint := llm.EndpointOf(l.Settings().LLM)
	if key != "" && endpoint.Provider == memory.NoProvider {
		return memory.Errorf(memory.ErrInvalid, "choose a provider first: a key is saved for one provider and address")
	}
	return l.store.Update(func(tx *store.Tx) {
		tx.PutAPIKey(store.APIKey{Provider: endpoint.Provider, Address: endpoint.Address, Secret: key})
		tx.PutSummaryFailure(nil)
	})
}

// LLMTest is the outcome of one small request.
type LLMTest struct {
	Model   string
	Took    time.Duration
	Failure *memory.LLMFailure
}

// TestLLM tries the language model, whatever its switches say. It sends nothing of the user's.
func (l *Library) TestLLM(ctx context.Context) (LLMTest, error) {
	model, err := l.languageModel(l.Settings().LLM)
	if err != nil {
		return LLMTest{}, err
	}
	start := time.Now()
	failure, err := modelFailure(model.Test(ctx))
	test := LLMTest{model.Name(), time.Since(start), failure}
	if failure == nil && err == nil {
		err = l.recordSummaryFailure(nil)
	}
	return test, err
}

// modelFailure separates a model's failure, which is a result, from any other error.
func modelFailure(err error) (*memory.LLMFailure, error) {
	if failure, ok := errors.AsType[*memory.LLMFailure](err); ok {
		return failure, nil
	}
	return nil, err
}

// Answer researches a question and, if answers are switched on and some source
// covers it, has the language model answer. A failure of the model is no error.
func (l *Library) Answer(
	ctx context.Context, question string, filters memory.SourceFilters, progress func(memory.AnswerProgress),
) (memory.Answer, error) {
	research, err := l.Research(ctx, question, filters)
	if err != nil {
		return memory.Answer{}, err
	}
	answer := memory.Answer{Research: research, Citations: []int{}, InvalidCitations: []int{}}
	settings := l.Settings().LLM
	switch {
	case len(research.Sources) == 0:
		answer.State, answer.Text = memory.NothingFound, "Nothing in your saved sources covers this question."
		return answer, nil
	case !settings.Uses(memory.UseAnswers):
		answer.State = memory.AnswersOff
		return answer, nil
	}
	model, err := l.languageModel(settings)
	if err != nil {
		return memory.Answer{}, err
	}
	progress(memory.AnswerProgress{Research: &research})
	answer.State, answer.Model = memory.Answered, model.Name()
	answer.Text, err = model.Answer(ctx, research.Prompt, func(text string) { progress(memory.AnswerProgress{Text: text}) })
	if answer.Failure, err = modelFailure(err); answer.Failure != nil {
		answer.State = memory.AnswerFailed
	}
	answer.Citations, answer.InvalidCitations = llm.Citations(answer.Text, len(research.Sources))
	return answer, err
}
