package store

import (
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
)

// valueThreshold sends larger values to the value log, where a transaction's
// size does not count them.
const valueThreshold = 4 << 10

func badgerOptions(dir string, key []byte) badger.Options {
	return badger.DefaultOptions(dir).
		WithEncryptionKey(key).
		WithSyncWrites(true).
		WithVerifyValueChecksum(true).
		WithChecksumVerificationMode(options.OnBlockRead).
		// Never lower this: a later release could not replay an earlier one's crash.
		WithMemTableSize(8 << 20).
		WithNumMemtables(2).
		// Badger's compactors would wake 40 times a second, so Update compacts instead.
		WithNumCompactors(0).
		WithNumLevelZeroTablesStall(math.MaxInt32).
		WithValueThreshold(valueThreshold).
		WithValueLogFileSize(64 << 20).
		// What is large is compressed already, and what is read often is in memory.
		WithCompression(options.None).
		WithBlockCacheSize(2 << 20).
		WithIndexCacheSize(4 << 20).
		WithDetectConflicts(false).
		WithMetricsEnabled(false).
		WithLogger(warnings{})
}

// removeEmptyLogs clears files that a kill left before their first byte, which
// hold nothing and would fail the open.
func removeEmptyLogs(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("read the store's folder: %w", err)
	}
	for _, entry := range entries {
		extension := filepath.Ext(entry.Name())
		if info, err := entry.Info(); err == nil && info.Size() == 0 && (extension == ".mem" || extension == ".vlog") {
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return fmt.Errorf("clear an empty log: %w", err)
			}
		}
	}
	return nil
}

// firstLine drops the stack traces and value dumps in Badger's errors.
func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

// warnings passes on what Badger finds wrong, and drops its chatter.
type warnings struct{}

func (warnings) Errorf(format string, args ...any) {
	slog.Error("store", "message", strings.TrimSpace(fmt.Sprintf(format, args...)))
}
func (w warnings) Warningf(format string, args ...any) {
	if !strings.Contains(strings.ToLower(fmt.Sprintf(format, args...)), "cache") { // ours are small on purpose
		w.Errorf(format, args...)
	}
}
func (warnings) Infof(string, ...any)  {}
func (warnings) Debugf(string, ...any) {}
