package extract

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"backstory/internal/memory"
	"backstory/internal/platform"
)

// RunPDFChild is the whole life of a process started with PDFChildArg: it reads
// one PDF from stdin and answers on stdout. A refused PDF is an answer; the error
// is only for broken pipes. The process should exit when it returns.
func RunPDFChild(stdin io.Reader, stdout io.Writer) error {
	limitOwnTime()
	data, err := io.ReadAll(io.LimitReader(stdin, maxPDFBytes))
	if err != nil {
		return fmt.Errorf("read the PDF: %w", err)
	}
	var reply pdfReply
	if reply.Document, err = readPDF(data, stdout); err != nil {
		reply.Kind, reply.Message = memory.ErrDamaged.Error(), err.Error()
		for _, kind := range pdfErrorKinds {
			if errors.Is(err, kind) {
				reply.Kind = kind.Error()
			}
		}
	}
	if err := json.NewEncoder(stdout).Encode(reply); err != nil {
		return fmt.Errorf("write the PDF's text: %w", err)
	}
	return nil
}

func readPDF(data []byte, progress io.Writer) (Document, error) {
	engine, err := startPDFium()
	if err != nil {
		return Document{}, memory.Errorf(memory.ErrUnavailable, "cannot start the PDF reader: %w", err)
	}
	opened, err := engine.OpenDocument(&requests.OpenDocument{FileReader: bytes.NewReader(data), FileReaderSize: int64(len(data))})
	switch {
	case errors.Is(err, pdfiumerrors.ErrPassword):
		return Document{}, memory.Errorf(memory.ErrPassword, "the PDF needs a password; save a copy without one and add that")
	case errors.Is(err, pdfiumerrors.ErrSecurity):
		return Document{}, memory.Errorf(memory.ErrUnsupported, "the PDF is locked by a certificate or by rights management")
	case err != nil:
		return Document{}, memory.Errorf(memory.ErrDamaged, "the PDF is damaged or incomplete; download it again")
	}
	pages, err := readPages(engine, opened.Document, progress)
	if err != nil {
		return Document{}, err
	}
	doc := layOut(pages)
	if strings.TrimSpace(doc.Text) == "" {
		return Document{}, memory.Errorf(memory.ErrNoText, "the PDF has no text layer; if it is a scan, run text recognition (OCR) on it first")
	}
	doc.Description = oneLine(metaText(engine, opened.Document, "Subject"), maxDescriptionRunes)
	if title := metaText(engine, opened.Document, "Title"); !placeholderTitle(title) {
		doc.Title = title
	}
	doc.Title = oneLine(doc.Title, maxTitleRunes)
	return doc, nil
}

// readPages leaves an unreadable page empty, so that the others keep their
// numbers. It fails if no page with text is left.
func readPages(engine pdfium.Pdfium, document references.FPDF_DOCUMENT, progress io.Writer) ([][]pdfLine, error) {
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
	if err != nil || count.PageCount <= 0 {
		return nil, memory.Errorf(memory.ErrDamaged, "the PDF is damaged: it has no pages")
	}
	if count.PageCount > MaxPDFPages {
		return nil, memory.Errorf(memory.ErrTooLarge, "the PDF has %d pages and the limit is %d; split it into smaller parts", count.PageCount, MaxPDFPages)
	}
	pages := make([][]pdfLine, count.PageCount)
	size, unreadable := 0, false
	for i := range pages {
		pages[i], err = readLines(engine, requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: i}})
		switch {
		case errors.Is(err, pdfiumerrors.ErrPage):
			unreadable = true
		case errors.Is(err, memory.ErrTooLarge):
			return nil, err
		case err != nil: // the module trapped, as it does at its memory cap, and cannot go on
			return nil, memory.Errorf(memory.ErrTooLarge, "page %d of the PDF is too complex to read within %d MB of memory", i+1, maxPDFMemory>>20)
		}
		for _, line := range pages[i] {
			size += len(line.text) + 1
		}
		if size > MaxTextBytes {
			return nil, tooLarge("PDF's text", MaxTextBytes)
		}
		if _, err := io.WriteString(progress, "\n"); err != nil {
			return nil, fmt.Errorf("report progress: %w", err)
		}
	}
	if unreadable && size == 0 {
		return nil, memory.Errorf(memory.ErrDamaged, "the PDF is damaged: its pages cannot be read")
	}
	return pages, nil
}

func metaText(engine pdfium.Pdfium, document references.FPDF_DOCUMENT, tag string) string {
	meta, err := engine.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: document, Tag: tag})
	if err != nil {
		return ""
	}
	return meta.Value
}

// placeholderTitle reports a title that a program filled in, such as a file name.
func placeholderTitle(title string) bool {
	title = strings.ToLower(strings.TrimSpace(title))
	switch filepath.Ext(title) {
	case ".doc", ".docx", ".odt", ".rtf", ".txt", ".html", ".pdf", ".dvi", ".tex", ".indd", ".qxd", ".ppt", ".pptx", ".xls", ".xlsx":
		return true
	}
	return title == "" || title == "powerpoint presentation" ||
		strings.HasPrefix(title, "untitled") || strings.HasPrefix(title, "microsoft word - ")
}

// startPDFium loads the compiled module from the cache, or compiles it. A cache
// that is damaged or cannot be written costs only time.
func startPDFium() (pdfium.Pdfium, error) {
	const wasmPageBytes = 64 << 10
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(maxPDFMemory / wasmPageBytes)
	if root, err := platform.CacheDir(); err == nil {
		dir := filepath.Join(root, "pdfium")
		if cache, err := wazero.NewCompilationCacheWithDir(dir); err == nil {
			if engine, err := instantiate(config.WithCompilationCache(cache)); err == nil {
				return engine, nil
			}
			_ = os.RemoveAll(dir) // the next child fills it afresh
		}
	}
	return instantiate(config)
}

func instantiate(config wazero.RuntimeConfig) (pdfium.Pdfium, error) {
	ctx := experimental.WithCompilationWorkers(context.Background(), min(runtime.NumCPU(), 4))
	ctx = experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(func(_, limit uint64) experimental.LinearMemory {
		return moduleMemory(reserve(int(limit)))
	}))
	pool, err := webassembly.Init(webassembly.Config{
		Context:       ctx,
		MaxTotal:      1,
		RuntimeConfig: config,
		FSConfig:      wazero.NewFSConfig(), // nothing mounted; the default is the whole disk
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
	if err != nil {
		return nil, err
	}
	return pool.GetInstanceWithContext(ctx)
}

// moduleMemory grows in place. Growing by copying, the default, would take several
// times maxPDFMemory on the way there.
type moduleMemory []byte

func (m moduleMemory) Reallocate(size uint64) []byte {
	if size > uint64(len(m)) {
		return nil
	}
	return m[:size]
}

// Free leaves the memory to the end of the process.
func (moduleMemory) Free() {}
