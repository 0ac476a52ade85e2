package keyword

import (
	"container/heap"
	"context"
	"encoding/binary"
	"math"
	"sync"

	index "github.com/blevesearch/bleve_index_api"
)

const (
	k1 = 1.2
	b  = 0.75
)

// Search calls visit with each document that has one of the terms, best first,
// until visit returns false. A score is BM25 over the sum of the terms' IDFs,
// so a document of average length with each term once scores 1.
//
// The scoring is done here, from Bleve's postings, because its own scorer
// departs from BM25: a wrong average length, the square root of each frequency,
// and the IDF counted twice.
func (x *Index) Search(terms []string, visit func(id string, score float64) bool) error {
	return x.read(func(reader index.IndexReader, saved state) error {
		docs, err := reader.DocCount()
		if docs == 0 || err != nil {
			return err
		}
		ranking := rankings.Get().(*ranking)
		defer ranking.release()
		var ideal float64
		for _, term := range terms {
			idf, err := ranking.add(reader, term, float64(docs), max(x.MinAverageLength, float64(saved.TotalTerms)/float64(docs)))
			if err != nil {
				return err
			}
			ideal += idf
		}
		for heap.Init(ranking); ranking.Len() > 0; heap.Pop(ranking) {
			best := ranking.docs[0]
			id, err := reader.ExternalID(binary.BigEndian.AppendUint64(nil, uint64(best)))
			if err != nil || !visit(id, float64(ranking.scores[best])/ideal) {
				return err
			}
		}
		return nil
	})
}

// ranking sums scores by Bleve's document number, and is a heap of those
// documents, so that only the ones visited are ever ordered.
type ranking struct {
	scores []float32
	docs   []uint32
}

var rankings = sync.Pool{New: func() any { return new(ranking) }}

func (r *ranking) release() {
	clear(r.scores)
	r.docs = r.docs[:0]
	rankings.Put(r)
}

// add scores one term's documents, and returns its IDF.
func (r *ranking) add(reader index.IndexReader, term string, docs, averageLength float64) (float64, error) {
	postings, err := reader.TermFieldReader(context.Background(), []byte(term), textField, true, true, false)
	if err != nil {
		return 0, err
	}
	defer postings.Close()
	matches := float64(postings.Count())
	idf := math.Log(1 + (docs-matches+0.5)/(matches+0.5))
	var reused index.TermFieldDoc
	for {
		posting, err := postings.Next(reused.Reset())
		if posting == nil || err != nil {
			return idf, err
		}
		doc := uint32(binary.BigEndian.Uint64(posting.ID))
		if missing := int(doc) + 1 - len(r.scores); missing > 0 {
			r.scores = append(r.scores, make([]float32, missing)...)
		}
		if r.scores[doc] == 0 {
			r.docs = append(r.docs, doc)
		}
		frequency, length := float64(posting.Freq), 1/(posting.Norm*posting.Norm)
		r.scores[doc] += float32(idf * frequency * (k1 + 1) / (frequency + k1*(1-b+b*length/averageLength)))
	}
}

func (r *ranking) Len() int           { return len(r.docs) }
func (r *ranking) Less(i, j int) bool { return r.scores[r.docs[i]] > r.scores[r.docs[j]] }
func (r *ranking) Swap(i, j int)      { r.docs[i], r.docs[j] = r.docs[j], r.docs[i] }
func (r *ranking) Push(doc any)       { r.docs = append(r.docs, doc.(uint32)) }
func (r *ranking) Pop() any {
	r.docs = r.docs[:len(r.docs)-1]
	return nil
}
