package keyword

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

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
	return x.read(func(reader index.IndexReader, saved state) error {
		docs, err := reader.DocCount()
		if docs == 0 || err != nil {
			return err
		}
		segments := reader.(*scorch.IndexSnapshot).Segments()
		found, numbered, err := lookUp(segments, terms)
		if err != nil {
			return err
		}
		ranking := newRanking(numbered)
		defer ranking.release()
		averageLength := max(x.MinAverageLength, float64(saved.TotalTerms)/float64(docs))
		var ideal float64
		var read uint64
		for _, term := range found {
			if read > 0 && read+term.matches > maxPostings {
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

// postings are one term's documents.
type postings struct {
	matches uint64
	lists   []segmentPostings
}

type segmentPostings struct {
	segment.PostingsList
	// first is the index's number for the segment's first document.
	first uint32
}

// lookUp returns each term's postings, the rarest first, and how many document
// numbers there are. It reads the segments directly, which is twice as fast.
func lookUp(segments []*scorch.SegmentSnapshot, terms []string) (found []postings, numbered int, err error) {
	found = make([]postings, len(terms))
	for _, s := range segments {
		dictionary, err := s.Segment().Dictionary(textField)
		if err != nil {
			return nil, 0, err
		}
		for i, term := range terms {
			list, err := dictionary.PostingsList([]byte(term), s.Deleted(), nil)
			if err != nil {
				return nil, 0, err
			}
			if count := list.Count(); count > 0 {
				found[i] = postings{found[i].matches + count, append(found[i].lists, segmentPostings{list, uint32(numbered)})}
			}
		}
		numbered += int(s.Segment().Count())
	}
	slices.SortStableFunc(found, func(a, b postings) int { return cmp.Compare(a.matches, b.matches) })
	return found, numbered, nil
}

// measured is a posting that gives its document's length as it is stored.
type measured interface{ NormUint64() uint64 }

func (p postings) score(r *ranking, idf, averageLength float64) error {
	weight, perTerm := float32(idf*(k1+1)), float32(k1*b/averageLength)
	var docs segment.PostingsIterator
	for _, list := range p.lists {
		docs = list.Iterator(true, true, false, docs)
		for {
			posting, err := docs.Next()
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
