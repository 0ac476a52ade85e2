package keyword

import (
	"encoding/binary"
	"sync"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/document"
	index "github.com/blevesearch/bleve_index_api"
)

// Doc is a text to index. Its id must change when its text does.
type Doc struct{ ID, Text string }

// IDs returns the id of every document.
func (x *Index) IDs() (map[string]bool, error) {
	ids := map[string]bool{}
	return ids, x.read(func(reader index.IndexReader, _ state) error {
		all, err := reader.DocIDReaderAll()
		if err != nil {
			return err
		}
		defer all.Close()
		for {
			internal, err := all.Next()
			if internal == nil || err != nil {
				return err
			}
			id, err := reader.ExternalID(internal)
			if err != nil {
				return err
			}
			ids[id] = true
		}
	})
}

// Apply adds and removes documents in one step, which searches see at once, and
// records the store's sequence number. Adding a known id or removing an unknown
// one does nothing.
func (x *Index) Apply(add []Doc, remove []string, sequence uint64) error {
	return x.read(func(reader index.IndexReader, saved state) error {
		batch := index.NewBatch()
		for _, id := range remove {
			length, known, err := lengthOf(reader, id)
			if err != nil {
				return err
			}
			if known {
				saved.TotalTerms -= length
				batch.Delete(id)
			}
		}
		for _, doc := range add {
			_, known, err := lengthOf(reader, doc.ID)
			if err != nil {
				return err
			}
			if !known {
				analysed, length := analyse(doc)
				saved.TotalTerms += length
				batch.Update(analysed)
			}
		}
		saved.Sequence = sequence
		encoded, err := binary.Append(nil, binary.LittleEndian, saved)
		if err != nil {
			return err
		}
		batch.SetInternal([]byte(stateKey), encoded)
		persisted := make(chan struct{})
		done := sync.OnceFunc(func() { close(persisted) })
		batch.SetPersistedCallback(func(error) { done() })
		x.persisted = persisted
		return x.bleve.Batch(batch)
	})
}

// tokenized hands Bleve terms that are already made.
type tokenized analysis.TokenStream

func (t tokenized) Analyze([]byte) analysis.TokenStream { return analysis.TokenStream(t) }

// analyse keeps a document's length with it, so that removing the document can
// keep the average length true.
func analyse(doc Doc) (*document.Document, uint64) {
	var tokens tokenized
	for token := range Tokens(doc.Text) {
		tokens = append(tokens, &analysis.Token{Term: []byte(token.Term), Position: len(tokens) + 1})
	}
	length := uint64(len(tokens))
	analysed := document.NewDocument(doc.ID)
	analysed.AddField(document.NewTextFieldCustom(textField, nil, nil, index.IndexField, tokens))
	analysed.AddField(document.NewTextFieldCustom(lengthField, nil, binary.AppendUvarint(nil, length), index.StoreField, nil))
	return analysed, length
}

func lengthOf(reader index.IndexReader, id string) (length uint64, known bool, err error) {
	doc, err := reader.Document(id)
	if doc == nil || err != nil {
		return 0, false, err
	}
	doc.VisitFields(func(field index.Field) {
		if field.Name() == lengthField {
			length, _ = binary.Uvarint(field.Value())
		}
	})
	return length, true, nil
}
