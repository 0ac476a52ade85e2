package keyword

import (
	"cmp"
	"slices"

	"github.com/blevesearch/bleve/v2/index/scorch"
	segment "github.com/blevesearch/scorch_segment_api/v2"
)

// postings are one term's documents.
type postings struct {
	// matches counts those in the whole index, even when the lists have only some.
	matches uint64
	lists   []segmentPostings
}

type segmentPostings struct {
	segment.PostingsList
	// first is the index's number for the segment's first document.
	first uint32
	// only, unless it is nil, holds in order the segment's numbers of the documents still wanted.
	only []uint64
}

// lookUp returns each term's postings, the rarest first, and how many document
// numbers there are. Unless prefixes is nil, it keeps to the ids that have one.
// It reads the segments directly, which is twice as fast.
func lookUp(segments []*scorch.SegmentSnapshot, prefixes, terms []string) (found []postings, numbered int, err error) {
	found = make([]postings, len(terms))
	for _, s := range segments {
		only, err := numbersOf(s.Segment(), prefixes)
		if err != nil {
			return nil, 0, err
		}
		dictionary, err := s.Segment().Dictionary(textField)
		if err != nil {
			return nil, 0, err
		}
		for i, term := range terms {
			list, err := dictionary.PostingsList([]byte(term), s.Deleted(), nil)
			if err != nil {
				return nil, 0, err
			}
			count := list.Count()
			if found[i].matches += count; count > 0 && (prefixes == nil || only != nil) {
				found[i].lists = append(found[i].lists, segmentPostings{list, uint32(numbered), only})
			}
		}
		numbered += int(s.Segment().Count())
	}
	slices.SortStableFunc(found, func(a, b postings) int { return cmp.Compare(a.matches, b.matches) })
	return found, numbered, nil
}

// numbersOf returns, in order, a segment's numbers for the ids that have one of the prefixes.
func numbersOf(s segment.Segment, prefixes []string) (numbers []uint64, _ error) {
	if prefixes == nil {
		return nil, nil
	}
	dictionary, err := s.Dictionary(idField)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, prefix := range prefixes {
		entries := dictionary.AutomatonIterator(nil, []byte(prefix), []byte(prefix+"\xff"))
		for {
			entry, err := entries.Next()
			if err != nil {
				return nil, err
			}
			if entry == nil {
				break
			}
			ids = append(ids, entry.Term)
		}
	}
	docs, err := s.DocNumbers(ids)
	if err != nil {
		return nil, err
	}
	for _, number := range docs.ToArray() {
		numbers = append(numbers, uint64(number))
	}
	return numbers, nil
}

// next returns the next posting that is wanted, or nil.
func (p *segmentPostings) next(docs segment.PostingsIterator) (segment.Posting, error) {
	if p.only == nil {
		return docs.Next()
	}
	for len(p.only) > 0 {
		posting, err := docs.Advance(p.only[0])
		if posting == nil || err != nil {
			return nil, err
		}
		passed, wanted := slices.BinarySearch(p.only, posting.Number())
		if wanted {
			p.only = p.only[passed+1:]
			return posting, nil
		}
		p.only = p.only[passed:]
	}
	return nil, nil
}
