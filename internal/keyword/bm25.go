package keyword

import (
	"encoding/binary"
	"math"

	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"
	segment "github.com/blevesearch/scorch_segment_api/v2"
)

const (
	k1 = 1.2
	b  = 0.75
)

// maxPostings bounds a search's work in a large index: the commonest terms, which
// count for least, are left out past it. Tests lower it.
var maxPostings uint64 = 150_000

// Search calls visit with each document that has one of the terms, best first,
// until visit returns false. A score is BM25 over the sum of the terms' IDFs,
// so a document of average length with each term once scores 1.
//
// The scoring is done here, from Bleve's postings, because its own scorer
// departs from BM25: a wrong average length, the square root of each frequency,
// and the IDF counted twice.
func (x *Index) Search(terms []string, visit func(id string, score float64) bool) error {
	return x.search(nil, terms, visit)
}

// SearchWithin is Search among the documents whose ids start with one of the
// prefixes. Its work grows with their number, and it leaves no term out.
func (x *Index) SearchWithin(prefixes, terms []string, visit func(id string, score float64) bool) error {
	if len(prefixes) == 0 {
		return nil
	}
	return x.search(prefixes, terms, visit)
}

func (x *Index) search(prefixes, terms []string, visit func(id string, score float64) bool) error {
	return x.read(func(reader index.IndexReader, saved state) error {
		docs, err := reader.DocCount()
		if docs == 0 || err != nil {
			return err
		}
		segments := reader.(*scorch.IndexSnapshot).Segments()
		found, numbered, err := lookUp(segments, prefixes, terms)
		if err != nil {
			return err
		}
		ranking := newRanking(numbered)
		defer ranking.release()
		averageLength := max(x.MinAverageLength, float64(saved.TotalTerms)/float64(docs))
		var ideal float64
		var read uint64
		for _, term := range found {
			if prefixes == nil && read > 0 && read+term.matches > maxPostings {
				break
			}
			idf := math.Log(1 + (float64(docs-term.matches)+0.5)/(float64(term.matches)+0.5))
			if err := term.score(ranking, idf, averageLength); err != nil {
				return err
			}
			ideal, read = ideal+idf, read+term.matches
		}
		for doc := range ranking.bestFirst() {
			id, err := reader.ExternalID(binary.BigEndian.AppendUint64(nil, uint64(doc)))
			if err != nil || !visit(id, float64(ranking.scores[doc])/ideal) {
				return err
			}
		}
		return nil
	})
}

// measured is a posting that gives its document's length as it is stored.
type measured interface{ NormUint64() uint64 }

func (p postings) score(r *ranking, idf, averageLength float64) error {
	weight, perTerm := float32(idf*(k1+1)), float32(k1*b/averageLength)
	var docs segment.PostingsIterator
	for _, list := range p.lists {
		for docs = list.Iterator(true, true, false, docs); ; {
			posting, err := list.next(docs)
			if err != nil {
				return err
			}
			if posting == nil {
				break
			}
			frequency, length := float32(posting.Frequency()), float32(posting.(measured).NormUint64())
			r.add(list.first+uint32(posting.Number()), weight*frequency/(frequency+k1*(1-b)+perTerm*length))
		}
	}
	return nil
}
