package importer

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/spool"
)

const (
	// maxDepth allows a compressed file, in a ZIP archive, in another.
	maxDepth = 3
	// maxListingBytes bounds a ZIP archive's table of contents, which is held in memory.
	maxListingBytes = 24 << 20
)

// unpackedLimit is how far a file may grow when it is unpacked. Real exports grow about tenfold.
func unpackedLimit(size int64) int64 { return min(1<<30+100*size, 2*MaxFileBytes) }

var (
	errBomb      = memory.Errorf(memory.ErrTooLarge, "it unpacks to far more than any export of its size would, like a ZIP bomb")
	errNested    = memory.Errorf(memory.ErrTooLarge, "archives are nested in it more than %d deep", maxDepth)
	errManyFiles = memory.Errorf(memory.ErrTooLarge, "the archive lists too many files; unpack it and import the folder")
)

func isZIP(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1F\x8B")) }

func (r *reader) readGzip(p part) error {
	if p.depth >= maxDepth {
		return errNested
	}
	stream, err := gzip.NewReader(p.stream)
	if err != nil {
		return damagedArchive(err)
	}
	return r.readPart(part{name: strings.TrimSuffix(p.name, ".gz"), stream: unpacking{r, stream}, depth: p.depth + 1})
}

func (r *reader) readZIP(p part) error {
	if p.depth >= maxDepth {
		return errNested
	}
	if p.whole == nil {
		held := spool.New(r.file.SpoolDir)
		defer held.Close()
		if _, err := io.Copy(held, p.stream); err != nil {
			return err
		}
		p.whole = io.NewSectionReader(held, 0, held.Size())
	}
	content := &rationed{p.whole, maxListingBytes}
	listing, err := zip.NewReader(content, p.whole.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no name is ever used as a path
		return damagedArchive(err)
	}
	content.left = math.MaxInt64

	var declared uint64
	for _, entry := range listing.File {
		if declared += min(entry.UncompressedSize64, math.MaxInt64); declared > uint64(max(r.room, 0)) {
			return errBomb
		}
	}
	return r.readEntries(listing.File, p.depth+1)
}

// mainPart matches the files without which an export is not whole.
var mainPart = pattern(`(?i)(?:^|/)(?:conversations|memories)(?:-\d+)?\.json[^/]*$`)

// readEntries reads the exports among an archive's files. The others are often
// the user's attachments, and their faults are not the export's.
func (r *reader) readEntries(entries []*zip.File, depth int) error {
	cause := memory.Errorf(errUnknown, "the file is a ZIP archive or an office document, with no export that Backstory knows; "+
		"to import the documents in an archive, unpack it and import the folder")
	atStart := r.finds
	for _, entry := range entries {
		before := r.finds
		err := r.readEntry(entry, depth)
		if err == nil {
			continue
		}
		named := fmt.Errorf("%.200s: %w", entry.Name, err)
		switch {
		case errors.Is(err, errEmptyList), errors.Is(err, errElsewhere):
			cause = named
		case r.finds > before, mainPart().MatchString(entry.Name), errors.Is(err, errBomb), r.ctx.Err() != nil:
			return named
		case !errors.Is(err, errUnknown):
			r.report.Skip(entry.Name, "another file in the archive, which cannot be read")
			cause = named
		}
	}
	if r.finds > atStart {
		return nil
	}
	return cause
}

// readEntry opens only what could be an export, and so no picture or recording.
func (r *reader) readEntry(entry *zip.File, depth int) error {
	if strings.HasPrefix(path.Base(entry.Name), ".") ||
		!hasExtension(entry.Name, ".json", ".jsonl", ".html", ".htm", ".gz", ".zip", ".backstory") {
		return nil
	}
	const encrypted = 1
	if entry.Flags&encrypted != 0 {
		return memory.Errorf(memory.ErrPassword, "it needs a password; unpack the archive and import the folder")
	}
	stream, err := entry.Open()
	if err != nil {
		return damagedArchive(err)
	}
	defer stream.Close()
	return r.readPart(part{name: entry.Name, stream: unpacking{r, stream}, depth: depth})
}

func damagedArchive(cause error) error {
	if errors.Is(cause, memory.ErrTooLarge) || errors.Is(cause, memory.ErrDamaged) {
		return cause
	}
	return memory.Errorf(memory.ErrDamaged, "the archive is damaged or incomplete (%w); download it again", cause)
}

// unpacking charges a decompressed stream to the file's room, and words its errors.
type unpacking struct {
	r      *reader
	stream io.Reader
}

func (u unpacking) Read(into []byte) (int, error) {
	if err := u.r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := u.stream.Read(into)
	if u.r.room -= int64(n); u.r.room < 0 {
		return 0, errBomb
	}
	if err != nil && !errors.Is(err, io.EOF) && u.r.ctx.Err() == nil {
		err = damagedArchive(err)
	}
	return n, err
}

// rationed fails once too many bytes have been read.
type rationed struct {
	content io.ReaderAt
	left    int64
}

func (r *rationed) ReadAt(into []byte, offset int64) (int, error) {
	if r.left -= int64(len(into)); r.left < 0 {
		return 0, errManyFiles
	}
	return r.content.ReadAt(into, offset)
}
