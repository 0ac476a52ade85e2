package library

import (
	"context"
	"errors"
	"slices"

	"backstory/internal/chunk"
	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/prompt"
	"backstory/internal/search"
	"backstory/internal/vector"
)

// rankedChunks is more than the largest token limit can hold.
const rankedChunks = 400

// resolver finds the text that pieces point at, reading each source once.
type resolver struct {
	library *Library
	bodies  map[string]memory.Body
}

func (l *Library) newResolver() resolver { return resolver{l, map[string]memory.Body{}} }

// candidate returns a piece with its text, and whether it still exists.
func (r resolver) candidate(piece memory.Piece) (c prompt.Candidate, found bool, err error) {
	c.ID, c.Piece = piece.ID(), piece
	parent := r.library.sources.Get(piece.ContextID)
	if parent == nil {
		return c, false, nil
	}
	c.Title, c.URL, c.ExtractedAt = parent.Title, parent.URL, parent.SavedAt
	c.Metadata.ExtractionMethod, c.Metadata.SourceChecksum = parent.Method, parent.Checksum
	body, known := r.bodies[piece.ContextID]
	if !known {
		if body, err = r.library.store.Body(piece.ContextID); err != nil && !errors.Is(err, memory.ErrNotFound) {
			return c, false, err
		}
		r.bodies[piece.ContextID] = body
	}
	if piece.Type == memory.TextSelection {
		selectionOf(&c, body)
	} else {
		c.Text = body.Text
		c.Chunks = slices.DeleteFunc(slices.Clone(body.Chunks), func(part memory.Chunk) bool {
			return piece.Type == memory.PageRange && !slices.Contains(piece.Pages, part.Page) ||
				piece.Type == memory.SemanticChunk && piece.ChunkID != memory.ChunkID(piece.ContextID, part.Key)
		})
	}
	return c, len(c.Chunks) > 0, nil
}

// selectionOf gives a candidate the selection's own words. They are sent even
// beside the whole page, since they say what the user means, so their chunks
// get keys of their own.
func selectionOf(c *prompt.Candidate, body memory.Body) {
	at := slices.IndexFunc(body.Selections, func(s memory.Selection) bool { return s.ID == c.SelectionID })
	if at < 0 {
		return
	}
	selection := body.Selections[at]
	c.Text, c.Metadata.SelectionBounds = selection.Text, selection.Bounds
	if selection.Bounds != nil {
		c.Metadata.CharacterRange = *selection.Bounds
	}
	for i, span := range chunk.Split(c.Text, nil, memory.EstimateTokens, wordsOnlyMaxTokens) {
		c.Chunks = append(c.Chunks, memory.Chunk{Key: chunkKey(selection.ID) + memory.ChunkKey(i), Start: span.Start, End: span.End, Page: selection.Page})
	}
}

// attachments describes pieces as they are now.
func (r resolver) attachments(pieces []memory.Piece) ([]memory.Attachment, error) {
	attachments := []memory.Attachment{}
	for _, piece := range pieces {
		c, found, err := r.candidate(piece)
		if err != nil {
			return nil, err
		}
		attachments = append(attachments, memory.Attachment{ID: c.ID, Piece: piece, Title: c.Title, URL: c.URL, Tokens: c.Size(), Gone: !found})
	}
	return attachments, nil
}

// rankChunks orders one source's chunks by how well they match a prompt.
func (l *Library) rankChunks(ctx context.Context, engine engine, id, text string) (keys []memory.ChunkKey) {
	query := Query{Text: text}
	_ = query.prepare(engine) // a default query is valid
	for _, hit := range l.sources.Search(search.SourceQuery{
		Terms: keyword.QueryTerms(query.Text), Embed: func() vector.Vector { return query.embed(ctx, engine) },
		Filters: memory.SourceFilters{ContextIDs: []string{id}}, Limit: 1, Chunks: rankedChunks,
	}) {
		for _, found := range hit.Chunks {
			keys = append(keys, found.Key)
		}
	}
	return keys
}
