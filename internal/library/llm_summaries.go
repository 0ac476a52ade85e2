package library

import (
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"backstory/internal/llm"
	"backstory/internal/memory"
	"backstory/internal/store"
	"backstory/internal/topic"
)

const (
	// summaryBytes fits the smallest context that local servers default to.
	summaryBytes = 8 << 10
	// maxWaitingSummaries keeps a large import from spending a day's quota.
	maxWaitingSummaries = 100
	rateLimitPause      = time.Minute
)

// summaryJob holds no text, so that a page deleted while it waits is never sent.
type summaryJob struct {
	id string
	// input is the digest of the version to summarise, and length its first batch's.
	input  string
	length int
}

// summaryQueue is kept only in memory: a page that misses its turn has its local summary.
type summaryQueue struct {
	mu sync.Mutex
	// jobs begins with the one under way. A worker runs while there are any.
	jobs []summaryJob
}

func (q *summaryQueue) count() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.jobs)
}

// add reports whether the job needs a worker started for it.
func (q *summaryQueue) add(job summaryJob) (first bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) == maxWaitingSummaries {
		return false
	}
	q.jobs = append(q.jobs, job)
	return len(q.jobs) == 1
}

// next ends the job under way, and returns the one after it.
func (q *summaryQueue) next() (_ summaryJob, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.jobs = slices.Delete(q.jobs, 0, 1); len(q.jobs) == 0 {
		return summaryJob{}, false
	}
	return q.jobs[0], true
}

// summarizeLater queues a web page or PDF whose text has just been saved. Files,
// conversations, bookmarks and selections stay on this machine. The page is locked.
func (l *Library) summarizeLater(id string, page Page, outcome memory.Outcome) {
	parent := l.sources.Get(id)
	fromWeb := strings.HasPrefix(parent.URL, "http") && (parent.Kind == memory.KindPage || parent.Kind == memory.KindPDF)
	if !l.Settings().LLM.Uses(memory.UseSummaries) || outcome == memory.Unchanged || page.Selection != nil || !fromWeb {
		return
	}
	job := summaryJob{id, parent.Input, summaryBytes}
	if len(page.Batches) > 1 && strings.TrimSpace(page.Batches[0]) != "" {
		job.length = min(job.length, len(page.Batches[0]))
	}
	if l.summaries.add(job) {
		l.background.Go(func() { l.workOnSummaries(job) })
	}
}

// workOnSummaries asks for one summary at a time, starting with job.
func (l *Library) workOnSummaries(job summaryJob) {
	for more := true; more && l.closing.Err() == nil; job, more = l.summaries.next() {
		failure, err := l.summarize(job)
		if failure != nil && failure.Cause == memory.CauseRateLimit && l.summaries.count() > 1 {
			// The pages behind this one would only meet the same limit.
			select {
			case <-time.After(rateLimitPause):
				_, err = l.summarize(job)
			case <-l.closing.Done():
			}
		}
		if err != nil && l.closing.Err() == nil {
			slog.Error("summarise a source", "id", job.id, "cause", err)
		}
	}
}

// summarize does a job, unless the switch or the page has changed since it was queued.
func (l *Library) summarize(job summaryJob) (*memory.LLMFailure, error) {
	settings, parent := l.Settings().LLM, l.sources.Get(job.id)
	if !settings.Uses(memory.UseSummaries) || parent == nil || parent.Input != job.input {
		return nil, nil
	}
	body, err := l.store.Body(job.id)
	if err != nil {
		return nil, err
	}
	model, err := l.languageModel(settings)
	if err != nil {
		return nil, err
	}
	opening := strings.ToValidUTF8(body.Text[:min(body.PageEnd, job.length)], "")
	summary, category, err := model.Summarize(l.closing, parent.Title, opening, topic.Names())
	if err == nil {
		return nil, l.saveSummary(job, summary, category)
	}
	failure, err := modelFailure(err)
	if failure != nil {
		endpoint := llm.EndpointOf(settings)
		err = l.recordSummaryFailure(&store.SummaryFailure{LLMFailure: *failure, Address: endpoint.Address, Model: endpoint.Model})
	}
	return failure, err
}

// saveSummary drops a summary whose page was changed or deleted meanwhile.
func (l *Library) saveSummary(job summaryJob, summary, category string) error {
	defer l.pages.lock(job.id)()
	l.writing.Lock()
	defer l.writing.Unlock()
	current := l.sources.Get(job.id)
	if current == nil || current.Input != job.input {
		return nil
	}
	parent := *current
	parent.Summary, parent.Category, parent.Provisional = summary, category, false
	err := l.store.Update(func(tx *store.Tx) {
		tx.PutSource(parent.SourceRecord)
		tx.PutSummaryFailure(nil)
	})
	if err == nil {
		l.sources.Put(&parent)
	}
	return err
}

func (l *Library) recordSummaryFailure(failure *store.SummaryFailure) error {
	return l.write(func(tx *store.Tx) { tx.PutSummaryFailure(failure) })
}
