package mcp

import (
	"cmp"
	"context"

	"backstory/internal/client"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

const (
	defaultResults = 5
	maxResults     = 20
)

type searchInput struct {
	Query string `json:"query" jsonschema:"what to look for, in plain words"`
	Limit int    `json:"limit,omitempty" jsonschema:"the most results to return: 5 by default, 20 at most"`
}

func (in searchInput) limit() int { return min(cmp.Or(in.Limit, defaultResults), maxResults) }

type gem struct {
	Value        string   `json:"value"`
	Collections  []string `json:"collections"`
	SemanticType string   `json:"semanticType"`
}

type gemsOutput struct {
	Gems []gem `json:"gems"`
}

// handOver records what the client is about to get, and gives the gems its form.
func (t tools) handOver(ctx context.Context, gems []memory.Gem, contexts []memory.Context) ([]gem, error) {
	plain := make([]gem, len(gems))
	for i, g := range gems {
		plain[i] = gem{g.Value, g.Collections, string(g.SemanticType)}
	}
	return plain, t.record(ctx, gems, contexts)
}

func (t tools) searchGems(ctx context.Context, in searchInput) (out gemsOutput, err error) {
	found, err := client.Call(ctx, t.daemon, wire.SearchGems, wire.SearchGemsParams{Query: in.Query, Limit: in.limit(), Site: memory.MCPSite})
	if err != nil {
		return out, err
	}
	var gems []memory.Gem
	for _, result := range found.Results {
		gems = append(gems, result.Gem)
	}
	out.Gems, err = t.handOver(ctx, gems, nil)
	return out, err
}

type enrichInput struct {
	Prompt  string   `json:"prompt" jsonschema:"the user's request, in their words"`
	History []string `json:"history,omitempty" jsonschema:"the user's earlier messages, oldest first"`
}

type enrichOutput struct {
	Prompt string `json:"prompt" jsonschema:"the request, followed by the facts that matter to it"`
	Gems   []gem  `json:"gems"`
}

func (t tools) enrichPrompt(ctx context.Context, in enrichInput) (out enrichOutput, err error) {
	message, err := client.Call(ctx, t.daemon, wire.EnrichPrompt, wire.EnrichParams{Prompt: in.Prompt, History: in.History, Site: memory.MCPSite})
	if err != nil {
		return out, err
	}
	var gems []memory.Gem
	for _, chosen := range message.Gems {
		gems = append(gems, chosen.Gem)
	}
	out.Prompt = message.Prompt
	out.Gems, err = t.handOver(ctx, gems, message.Contexts)
	return out, err
}

type source struct {
	Title    string    `json:"title"`
	URL      string    `json:"url"`
	Passages []passage `json:"passages,omitempty"`
}

type passage struct {
	Text string `json:"text"`
	Page int    `json:"page,omitempty"`
}

type sourcesOutput struct {
	Sources []source `json:"sources"`
}

func contextsOf(found memory.FoundSource) (contexts []memory.Context) {
	for _, match := range found.Matches {
		piece := memory.Piece{ContextID: found.ContextID, Type: memory.SemanticChunk, ChunkID: match.ChunkID}
		contexts = append(contexts, memory.Context{Piece: piece, Content: match.Text})
	}
	return contexts
}

func (t tools) searchSources(ctx context.Context, in searchInput) (sourcesOutput, error) {
	out := sourcesOutput{Sources: []source{}}
	found, err := client.Call(ctx, t.daemon, wire.SearchSources, wire.SearchSourcesParams{Query: in.Query, Limit: in.limit(), RelevantOnly: true})
	var contexts []memory.Context
	for _, result := range found.Results {
		s := source{Title: result.Title, URL: result.URL}
		for _, match := range result.Matches {
			s.Passages = append(s.Passages, passage{match.Text, match.Page})
		}
		out.Sources, contexts = append(out.Sources, s), append(contexts, contextsOf(result)...)
	}
	return out, cmp.Or(err, t.record(ctx, nil, contexts))
}

type researchInput struct {
	Question string `json:"question" jsonschema:"a question that the user's reading may answer"`
}

type researchOutput struct {
	Prompt  string   `json:"prompt" jsonschema:"the numbered extracts, and the question"`
	Sources []source `json:"sources" jsonschema:"in the order of their numbers; empty if nothing covers the question"`
}

func (t tools) research(ctx context.Context, in researchInput) (researchOutput, error) {
	research, err := client.Call(ctx, t.daemon, wire.Research, wire.ResearchParams{Query: in.Question})
	out := researchOutput{Prompt: research.Prompt, Sources: []source{}}
	var contexts []memory.Context
	for _, cited := range research.Sources {
		out.Sources, contexts = append(out.Sources, source{Title: cited.Title, URL: cited.URL}), append(contexts, contextsOf(cited.FoundSource)...)
	}
	return out, cmp.Or(err, t.record(ctx, nil, contexts))
}

type proposeInput struct {
	Value string `json:"value" jsonschema:"one fact in the first person, such as: I avoid dairy"`
}

type proposeOutput struct {
	Status string `json:"status"`
}

// proposeGem answers the same whether or not the fact is new, or it would be a
// way to ask after hidden gems.
func (t tools) proposeGem(ctx context.Context, in proposeInput) (proposeOutput, error) {
	_, err := client.Call(ctx, t.daemon, wire.Propose, wire.ProposeParams{Value: in.Value, Site: memory.MCPSite})
	return proposeOutput{"It waits in the user's inbox, unless they have it already or dismissed it before."}, err
}
