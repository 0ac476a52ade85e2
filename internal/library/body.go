package library

import (
	"hash/fnv"
	"sync"

	"backstory/internal/chunk"
	"backstory/internal/keyword"
	"backstory/internal/memory"
)

const (
	// headingInChunk is the length to which a chunk's heading is cut.
	headingInChunk = 80
	// frameTokens is room for the model's two markers, and a heading.
	frameTokens = 2 + 20
	// wordsOnlyMaxTokens sizes chunks for the default model while it is missing.
	wordsOnlyMaxTokens = 256
	// usualChunkTerms keeps thousands of one-line bookmarks from making every
	// ordinary chunk look too long to match.
	usualChunkTerms = 80
)

// compose lays out a source: the page's text, then each selection that is not
// in it, all divided into chunks that fit the model together with the title.
func (e engine) compose(title, pageText string, pageStarts []int, selections []memory.Selection) memory.Body {
	count, maxTokens := func(text string) int { return memory.EstimateTokens(text) * 4 / 3 }, wordsOnlyMaxTokens
	if e.model != nil {
		count, maxTokens = e.model.CountTokens, e.spec.MaxTokens
	}
	maxTokens = max(maxTokens/4, maxTokens-frameTokens-count(memory.Shorten(title, memory.TitleInChunk)))

	body := memory.Body{Text: pageText, PageEnd: len(pageText), PageStarts: pageStarts}
	add := func(offset, page int, spans []chunk.Span) {
		for _, span := range spans {
			heading := memory.Shorten(span.Heading, headingInChunk)
			if count(heading) > frameTokens-2 {
				heading = ""
			}
			body.Chunks = append(body.Chunks, memory.Chunk{
				Start: offset + span.Start, End: offset + span.End, Page: max(page, span.Page), Heading: heading,
			})
		}
	}
	add(0, 0, chunk.Split(pageText, pageStarts, count, maxTokens))
	page := sync.OnceValue(func() *placer { return newPlacer(pageText, pageStarts) })
	for _, selection := range selections {
		if !page().place(&selection) {
			if body.Text != "" {
				body.Text += "\n\n"
			}
			add(len(body.Text), selection.Page, chunk.Split(selection.Text, nil, count, maxTokens))
			body.Text += selection.Text
		}
		body.Selections = append(body.Selections, selection)
	}

	repeats := map[memory.ChunkKey]memory.ChunkKey{}
	for i, c := range body.Chunks {
		key := chunkKey(body.IndexedText(title, c))
		body.Chunks[i].Key = key + repeats[key]
		repeats[key]++
	}
	return body
}

func chunkKey(text string) memory.ChunkKey {
	digest := fnv.New64a()
	digest.Write([]byte(text))
	return memory.ChunkKey(digest.Sum64())
}

// chunkDocs returns a source's chunks as the keyword index holds them.
func chunkDocs(source memory.Source, body memory.Body) []keyword.Doc {
	docs := make([]keyword.Doc, len(body.Chunks))
	for i, c := range body.Chunks {
		docs[i] = keyword.Doc{ID: memory.ChunkID(source.ContextID, c.Key), Text: body.IndexedText(source.Title, c)}
	}
	return docs
}
