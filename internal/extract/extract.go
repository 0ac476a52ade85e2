// Package extract turns what people read (HTML, PDF, plain text and Markdown)
// into readable text, for the browser and the command line alike.
//
// Every refusal matches one of memory's error kinds and is worded for the user.
package extract

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"backstory/internal/memory"
)

// The values of Document.Method.
const (
	MethodPDF         = "pdf"
	MethodReadability = "readability" // an HTML article
	MethodStructure   = "structure"   // other HTML: threads, manuals, products, listings
	MethodText        = "text"
)

// Input beyond these limits is refused with memory.ErrTooLarge.
const (
	MaxTextBytes = 32 << 20 // plain text, and the text found in a PDF
	maxHTMLBytes = 32 << 20
	maxPDFBytes  = 256 << 20
	MaxPDFPages  = 20_000

	// MaxFileBytes is the most that File accepts of any format.
	MaxFileBytes = maxPDFBytes
)

// openingBytes is how much of a text tells whether it is HTML.
const openingBytes = 4096

// Document is the readable content of a page or file.
type Document struct {
	Title       string // one line; empty if the content names none
	Description string // one line; only what the content itself declares
	Text        string // valid UTF-8, never blank
	Method      string
	PageStarts  []int // byte offset in Text of each PDF page; nil otherwise
}

// File extracts a PDF, an HTML page or text, telling them apart by content. The
// name settles doubtful cases, and is the title if the content has none.
func File(ctx context.Context, name string, data []byte) (Document, error) {
	extension := filepath.Ext(name)
	doc, err := byContent(ctx, strings.ToLower(extension), data)
	if err == nil && doc.Title == "" && name != "" {
		doc.Title = oneLine(strings.TrimSuffix(filepath.Base(name), extension), maxTitleRunes)
	}
	return doc, err
}

func byContent(ctx context.Context, extension string, data []byte) (Document, error) {
	switch {
	case len(data) == 0:
		return Document{}, memory.Errorf(memory.ErrNoText, "the file is empty")
	case IsPDF(data), extension == ".pdf" && pdfHeader(data) > 0:
		return pdf(ctx, data)
	case len(data) > 2*MaxTextBytes: // even as UTF-16
		if err := refuseKnownFormat(data); err != nil {
			return Document{}, err
		}
		return Document{}, tooLarge("file", MaxTextBytes)
	}
	text, err := Decode(data)
	switch {
	case err != nil && extension == ".pdf":
		return Document{}, memory.Errorf(memory.ErrDamaged, "the file is named as a PDF but does not start like one; download it again")
	case err != nil:
		return Document{}, err
	case IsHTML(text), slices.Contains([]string{".html", ".htm", ".xhtml"}, extension) && strings.Contains(text[:min(len(text), openingBytes)], "<"):
		return HTML(text, "")
	}
	return Text(text)
}

// IsPDF allows stray bytes before the header, as PDF readers do, but does not
// take a note that mentions the header for a PDF.
func IsPDF(data []byte) bool {
	at := pdfHeader(data)
	return at == 0 || at > 0 && bytes.Contains(data, []byte("\nendobj"))
}

func pdfHeader(data []byte) int { return bytes.Index(data[:min(len(data), 1024)], []byte("%PDF-")) }

// IsHTML reports whether text opens as a whole web page does.
func IsHTML(text string) bool {
	head := strings.ToLower(strings.TrimSpace(text[:min(len(text), openingBytes)]))
	return strings.HasPrefix(head, "<") &&
		slices.ContainsFunc([]string{"<!doctype html", "<html", "<head>", "<body"}, func(tag string) bool { return strings.Contains(head, tag) })
}

func tooLarge(what string, limit int) error {
	return memory.Errorf(memory.ErrTooLarge, "the %s is larger than %d MB; split it into smaller parts", what, limit>>20)
}
