package importer

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"backstory/internal/extract"
	"backstory/internal/memory"
)

const (
	// headBytes tell a file's format. Google's activity page opens with a long style sheet.
	headBytes = 512 << 10
	// maxWholeBytes bounds the formats that are not streamed.
	maxWholeBytes = 2 * extract.MaxTextBytes
)

// part is the file itself, or something unpacked from it.
type part struct {
	name   string
	stream io.Reader
	// whole is the same bytes, if they can be read at any place.
	whole *io.SectionReader
	depth int
}

// errUnknown is the kind of error for a part that is no export of ours or
// another's. Within a ZIP archive such a part is passed over.
var errUnknown = memory.ErrUnsupported

var errEmptyFile = memory.Errorf(memory.ErrNoText, "the file is empty")

// jsonStart does not match a list that opens with "[2026-06-20]", or a note that opens with a link.
var jsonStart = pattern(`^(?:\[\s*)*\{\s*["}]|^(?:\[\s*)+(?:"|\]\s*$|$)|^(?:\[\s*){3}|^\[\s*(?:[\d.]+|null|true|false)\s*,`)

var errDocumentTooLarge = memory.Errorf(memory.ErrTooLarge, "a document holds up to %d MB; split it into smaller parts", extract.MaxFileBytes>>20)

// Screen refuses a file by its first bytes and its size if no reader could take
// it, which spares sending a film to the daemon.
func Screen(name string, head []byte, size int64) (err error) {
	switch {
	case isZIP(head) || isGzip(head):
	case !isPDF(name, head):
		_, err = extract.Decode(head)
	case size > extract.MaxFileBytes:
		err = errDocumentTooLarge
	}
	return cmp.Or(err, CheckSize(size))
}

func isPDF(name string, head []byte) bool {
	return extract.IsPDF(head) || hasExtension(name, ".pdf")
}

func hasExtension(name string, extensions ...string) bool {
	return memory.ContainsFold(extensions, path.Ext(name))
}

func (r *reader) readPart(p part) error {
	size := int64(headBytes)
	if p.whole != nil {
		size = min(size, p.whole.Size()+1)
	}
	buffered := bufio.NewReaderSize(p.stream, int(size))
	head, err := buffered.Peek(int(size))
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(head) == 0 {
		return errEmptyFile
	}
	complete := err != nil
	p.stream = buffered
	switch {
	case isZIP(head):
		return r.readZIP(p)
	case isGzip(head):
		return r.readGzip(p)
	case isPDF(p.name, head):
		return r.readDocument(p, "PDF")
	}
	start, err := extract.Decode(head)
	if err != nil {
		return err
	}
	// A long text is streamed, so it must be UTF-8, or UTF-16 with a byte-order mark.
	var text io.Reader = transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	if complete {
		text = strings.NewReader(start)
	}
	start = strings.TrimSpace(start)
	opening := strings.ToLower(start[:min(len(start), 4096)])
	switch markup := strings.HasPrefix(opening, "<"); {
	case r.file.As == memory.AsSource && p.depth == 0:
		r.report.As = memory.AsSource
		return r.readDocument(p, "document")
	case jsonStart().MatchString(opening) || hasExtension(p.name, ".json", ".jsonl") && strings.IndexAny(opening, "[{") == 0:
		return r.readJSON(p.name, text)
	case bookmarksStart().MatchString(opening):
		return withWholeText(p, r.readBookmarks)
	case markup && strings.Contains(start, `class="outer-cell`) && strings.Contains(start, `class="content-cell`):
		return r.readActivityPage(text)
	case markup && strings.Contains(opening, "<title>chatgpt data export"):
		return memory.Errorf(errUnknown, "this page only displays a ChatGPT export; import the ZIP archive, or its conversations files")
	case extract.IsHTML(opening) || hasExtension(p.name, ".html", ".htm", ".xhtml"):
		return r.readDocument(p, "web page")
	case p.depth > 0:
		return memory.Errorf(errUnknown, "it holds no export that Backstory knows; to import documents or lists, unpack them first")
	case hasExtension(p.name, ".json", ".jsonl") && r.file.As == "" && !strings.HasPrefix(opening, "```"):
		return memory.Errorf(errUnknown, "the file is named as JSON but does not start with [ or {")
	}
	return withWholeText(p, func(text string) error { return r.readText(p, text) })
}

func (r *reader) readDocument(p part, format string) error {
	switch {
	case p.depth > 0:
		return memory.Errorf(errUnknown, "it holds no export that Backstory knows; to import documents, unpack them first")
	case r.file.As == memory.AsGems:
		return memory.Errorf(errUnknown, "a %s cannot be read as gems; import it as a source, or paste its facts as a list", format)
	case p.whole.Size() > extract.MaxFileBytes:
		return errDocumentTooLarge
	}
	r.found(format)
	return r.document()
}
