package library

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"
	"time"

	"backstory/internal/extract"
	"backstory/internal/memory"
	"backstory/internal/prompt"
)

const (
	maxTitleLength = 300
	// maxAddressBytes lets every reply that lists sources fit its frames.
	maxAddressBytes = 16 << 10
	// firstBatchBytes stands in for the first batch of a text that came whole.
	firstBatchBytes = 16 << 10
)

// Page is something to save. It has one of HTML, Batches and File, or none if
// it has a Selection.
type Page struct {
	URL, Title string
	HTML       *string
	// Batches are the parts of one text.
	Batches []string
	// File is a PDF, a web page or text, in any encoding.
	File      []byte
	Selection *memory.Quote

	Kind      memory.SourceKind
	SavedAt   time.Time
	Automatic bool

	// cached marks a document that is attached but not saved.
	cached bool
}

// identify cleans the page's address, and returns the id that it has in the
// library and the one that it has in the cache.
func (p *Page) identify() (keptID, cachedID string, err error) {
	var identity string
	identity, p.URL, err = memory.PageIdentity(p.URL)
	if len(p.URL) > maxAddressBytes {
		err = memory.Errorf(memory.ErrTooLarge, "an address holds up to %d KiB, and this one has %d bytes", maxAddressBytes>>10, len(p.URL))
	}
	return memory.ContextID(identity), memory.ContextID("cached " + identity), cmp.Or(err, memory.CheckEnum("kind", p.Kind))
}

func (p Page) hasContent() bool { return p.HTML != nil || p.Batches != nil || p.File != nil }

// digest identifies the page as submitted, so that a revisit is not extracted again.
func (p Page) digest() string {
	hash := sha256.New()
	for _, text := range append([]string{p.Title, string(p.Kind), *cmp.Or(p.HTML, new(""))}, p.Batches...) {
		fmt.Fprintf(hash, "%d:", len(text))
		_, _ = io.WriteString(hash, text)
	}
	hash.Write(p.File)
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

// read extracts the page's text, and settles its title.
func (p Page) read(ctx context.Context) (doc extract.Document, err error) {
	switch {
	case p.HTML != nil:
		doc, err = extract.HTML(*p.HTML, p.URL)
	case p.File != nil:
		doc, err = extract.File(ctx, fileName(p.URL), p.File)
	case p.Kind == memory.KindConversation:
		// What Backstory added to a message is never learned back.
		doc, err = extract.Text(prompt.Strip(strings.Join(p.Batches, "\n\n")))
	default:
		doc, err = extract.Text(strings.Join(p.Batches, "\n\n"))
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(doc.Text), "\n")
	doc.Title = cmp.Or(memory.Shorten(p.Title, maxTitleLength), memory.Shorten(doc.Title, maxTitleLength), memory.Shorten(firstLine, 80))
	return doc, err
}

// firstBatch returns the part of the text that describes the source.
func (p Page) firstBatch(text string) string {
	end := min(len(text), firstBatchBytes)
	if len(p.Batches) > 1 && strings.TrimSpace(p.Batches[0]) != "" {
		end = min(end, len(p.Batches[0]))
	}
	return strings.ToValidUTF8(text[:end], "")
}

func (p Page) kind(doc extract.Document) memory.SourceKind {
	switch {
	case p.Kind != "":
		return p.Kind
	case doc.Method == extract.MethodPDF:
		return memory.KindPDF
	case strings.HasPrefix(p.URL, "file:"):
		return memory.KindFile
	default:
		return memory.KindPage
	}
}

// fileName returns the last part of an address's path, or else its host.
func fileName(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if name := path.Base(parsed.Path); len(name) > 1 {
		return name
	}
	return parsed.Hostname()
}
