package library

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"backstory/internal/memory"
	"backstory/internal/store"
)

// exportMap writes the records that list returns, in the order of their keys.
func exportMap[T any](list func(*store.Store) (map[string]T, error)) func(*Library, func(any) error) error {
	return func(l *Library, write func(any) error) error {
		records, err := list(l.store)
		for _, key := range slices.Sorted(maps.Keys(records)) {
			err = cmp.Or(err, write(records[key]))
		}
		return err
	}
}

func (l *Library) exportReceipts(write func(any) error) error {
	receipts, err := l.store.Receipts(memory.Conversation{})
	return cmp.Or(err, exportEach(receipts, write))
}

// checkSmall refuses a record that could keep a listing from fitting its frames.
func checkSmall(record store.Record) error {
	if encoded, _ := json.Marshal(record); len(encoded) > 4*maxSmallField {
		return memory.Errorf(memory.ErrTooLarge, "the record is larger than Backstory keeps")
	}
	return nil
}

// restoreSmall saves a record unless the library has one in its place, or the
// user deleted it.
func (r *importRun) restoreSmall(item string, record store.Record) error {
	if err := checkSmall(record); err != nil {
		return err
	}
	r.writing.Lock()
	defer r.writing.Unlock()
	switch present, err := r.store.Has(record); {
	case err != nil:
		return err
	case present:
		r.report.SkipPresent(item)
		return nil
	case r.leftOut(item, store.Digest(record)):
		return nil
	}
	r.report.Imported++
	return r.store.Update(func(tx *store.Tx) { tx.Put(record) })
}

func (r *importRun) restoreBundle(bundle store.Bundle) error {
	if bundle.Name == "" {
		return r.restoreSmall("a conversation's attachments", bundle)
	}
	bundle.Name = memory.Shorten(bundle.Name, maxPresetName)
	return r.restoreSmall(bundle.Name, bundle)
}

func (r *importRun) restoreReceipt(receipt store.Receipt) error {
	if !plainID(receipt.ID) {
		return memory.Errorf(memory.ErrDamaged, "the record is damaged: its id is not usable")
	}
	return r.restoreSmall("a receipt", receipt)
}

func (r *importRun) restoreProposal(proposal memory.Proposal) error {
	if !plainID(proposal.ID) {
		return memory.Errorf(memory.ErrDamaged, "the record is damaged: its id is not usable")
	}
	return r.restoreSmall("a proposal", store.Proposal(proposal))
}
