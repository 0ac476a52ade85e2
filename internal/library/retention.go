package library

import (
	"cmp"
	"errors"
	"log/slog"
	"slices"
	"time"

	"backstory/internal/memory"
	"backstory/internal/search"
	"backstory/internal/store"
)

// tidy removes what has expired, now and then every hour, or when woken by a
// change of settings.
func (l *Library) tidy() {
	for {
		if err := errors.Join(l.trimCache(time.Now(), maxCacheBytes), l.expire(time.Now())); err != nil && l.closing.Err() == nil {
			slog.Error("remove what has expired", "cause", err)
		}
		select {
		case <-l.closing.Done():
			return
		case <-l.tidyNow:
		case <-time.After(time.Hour):
		}
	}
}

// expire applies the retention periods.
func (l *Library) expire(now time.Time) error {
	retention := l.Settings().Retention
	expired := func(at time.Time, days int) bool { return days > 0 && at.Before(now.AddDate(0, 0, -days)) }
	captured := func(parent *search.Parent) bool {
		return parent.Automatic && expired(parent.SavedAt, retention.CapturedDays)
	}
	for _, parent := range slices.Collect(l.sources.All()) {
		if captured(parent) {
			if err := cmp.Or(l.closing.Err(), l.expireSource(parent.ContextID, captured)); err != nil {
				return err
			}
		}
	}
	if retention.ReceiptDays == 0 {
		return nil
	}
	receipts, err := l.store.Receipts(memory.Conversation{})
	return cmp.Or(err, deleteRecords(l, slices.DeleteFunc(receipts, func(r store.Receipt) bool { return !expired(r.SentAt, retention.ReceiptDays) })))
}
