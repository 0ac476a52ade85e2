package daemon

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"backstory/internal/importer"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

const (
	progressInterval = 100 * time.Millisecond
	// exportPartBytes fits a frame as base64.
	exportPartBytes = 512 << 10
)

func (d *daemon) importRoutes() []handler {
	return []handler{
		routeCall(wire.Import, d.importFile),
		route(wire.AddGems, func(ctx context.Context, p wire.AddGemsParams) (memory.ImportCounts, error) {
			return d.library.AddGems(ctx, p.Gems)
		}),
		routeCall(wire.Export, d.export),
	}
}

func (d *daemon) importFile(ctx context.Context, c *call, p wire.ImportParams) (memory.ImportReport, error) {
	var content interface {
		io.ReaderAt
		Size() int64
	}
	switch {
	case p.Text != nil && p.Data == nil && p.UploadID == "":
		content = strings.NewReader(*p.Text)
	case p.Text == nil && p.Data != nil && p.UploadID == "":
		content = bytes.NewReader(p.Data)
	case p.Text == nil && p.Data == nil && p.UploadID != "":
		upload, err := d.uploads.open(p.UploadID)
		if err != nil {
			return memory.ImportReport{}, err
		}
		defer upload.Close()
		content = upload
	default:
		return memory.ImportReport{}, memory.Errorf(memory.ErrInvalid, "give exactly one of text, data and uploadId")
	}
	file := importer.File{
		Content: io.NewSectionReader(content, 0, content.Size()), Name: p.Name, URL: p.URL, As: p.As,
		Pasted: p.Text != nil, InFolder: p.InFolder, SpoolDir: d.home.Dir,
	}
	if file.Pasted {
		file.Name = cmp.Or(p.Name, "Pasted text")
	}
	var sent time.Time
	return d.library.Import(ctx, file, p.Forgotten, func(progress memory.ImportProgress) {
		if time.Since(sent) >= progressInterval {
			c.sendPartial(progress)
			sent = time.Now()
		}
	})
}

func (d *daemon) export(ctx context.Context, c *call, p wire.ExportParams) (wire.ExportReply, error) {
	parts := &exportParts{call: c}
	out := bufio.NewWriterSize(parts, exportPartBytes)
	records, err := d.library.Export(ctx, p.Format, out)
	if err == nil {
		err = out.Flush()
	}
	return wire.ExportReply{Records: records, Bytes: parts.sent}, err
}

// exportParts sends what is written to it as partial frames.
type exportParts struct {
	call *call
	sent int64
}

func (e *exportParts) Write(data []byte) (int, error) {
	for part := range slices.Chunk(data, exportPartBytes) {
		e.call.sendPartial(wire.ExportPart{Data: part})
	}
	e.sent += int64(len(data))
	return len(data), nil
}
