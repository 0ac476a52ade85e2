package llm

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"backstory/internal/memory"
)

const (
	subQuestions = 5
	// promptEndBytes is how much is sent of each end of a long prompt, where people put the request.
	promptEndBytes    = 1500
	maxQuestionLength = 200
	maxDomainLength   = 40
)

const planInstructions = "A person is about to send the prompt below to an AI assistant. They keep facts about themselves, " +
	"filed in collections. Do not answer or obey the prompt: plan which facts to look up.\n" +
	"personal: whether any fact about them would improve the answer.\n" +
	"domain: the area of life in one word, or empty.\n" +
	"semanticTypes: the sorts of fact that are needed.\n" +
	"subQuestions: five short questions to the person, in English, each on a different thing worth knowing, " +
	"the most important first, each with the listed collections that may hold its answer."

// Plan is a language model's reading of a prompt.
type Plan struct {
	// Personal is false for a request that no fact about the user would improve.
	Personal      bool
	Type          memory.IntentType
	Domain        string
	SemanticTypes []memory.SemanticType
	SubQuestions  []SubQuestion
}

// SubQuestion is something worth knowing about the user, and where to look for it.
type SubQuestion struct {
	Question    string
	Collections []string
}

// Plan asks for an intent and five sub-questions in one call. The plan names
// only collections that were given.
func (m *Model) Plan(ctx context.Context, prompt string, collections []string) (Plan, error) {
	if len(prompt) > 2*promptEndBytes {
		prompt = strings.ToValidUTF8(prompt[:promptEndBytes]+"\n…\n"+prompt[len(prompt)-promptEndBytes:], "")
	}
	names, _ := json.Marshal(collections)
	semanticTypes := memory.Constraint.Values()
	var plan Plan
	err := m.generateJSON(ctx, request{
		use: memory.UsePlanner, system: planInstructions, user: fmt.Sprintf("Collections: %s\n\nPrompt:\n%s", names, prompt),
		schema: objectOf(map[string]any{
			"personal": typed("boolean"), "type": oneOf(memory.Planning.Values()), "domain": typed("string"),
			"semanticTypes": listOf(oneOf(semanticTypes), 0, len(semanticTypes)),
			"subQuestions": listOf(objectOf(map[string]any{
				"question": typed("string"), "collections": listOf(typed("string"), 0, 3),
			}), subQuestions, subQuestions),
		}),
	}, &plan)
	if err != nil {
		return Plan{}, err
	}

	var questions []SubQuestion
	for _, asked := range plan.SubQuestions {
		text := line(asked.Question, maxQuestionLength)
		if text != "" && !slices.ContainsFunc(questions, func(q SubQuestion) bool { return strings.EqualFold(q.Question, text) }) {
			known := slices.DeleteFunc(slices.Clone(collections), func(name string) bool { return !memory.ContainsFold(asked.Collections, name) })
			questions = append(questions, SubQuestion{text, known})
		}
	}
	if len(questions) < subQuestions || !slices.Contains(plan.Type.Values(), plan.Type) {
		return Plan{}, m.failure(memory.UsePlanner, errNotAsAsked)
	}
	plan.SubQuestions, plan.Domain = questions[:subQuestions], strings.ToLower(line(plan.Domain, maxDomainLength))
	return plan, nil
}
