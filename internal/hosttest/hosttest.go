// Package hosttest drives the real program from the tests in host/: the relay
// through frames, the command line, and the daemon behind them, each test on a
// library of its own.
package hosttest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"backstory/internal/client"
	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/wire"
)

// patience only keeps a broken test from hanging; no test measures time.
const patience = 2 * time.Minute

// Main makes the test binary double as the program, which spares a build and
// puts the daemon under -race too. Call it from TestMain.
func Main(m *testing.M, program func()) {
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-test.") {
		platform.Version = cmp.Or(os.Getenv(versionVariable), platform.Version)
		program()
		return
	}
	m.Run()
}

// Binary returns the path of the program.
func Binary(tb testing.TB) string {
	tb.Helper()
	path, err := os.Executable()
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// Host is a throwaway library, with a client that reaches it through the relay.
type Host struct {
	testing.TB
	Home   platform.Home
	Client *client.Client
	// Env is added to the environment of the processes started from now on.
	Env []string
}

// New returns an empty library, whose daemon is stopped when the test ends.
func New(tb testing.TB, env ...string) *Host {
	tb.Helper()
	return NewIn(tb, tb.TempDir(), env...)
}

// NewIn is New for a library in a given folder.
func NewIn(tb testing.TB, dir string, env ...string) *Host {
	tb.Helper()
	h := &Host{TB: tb, Home: platform.Home{Dir: dir, SelfContained: true}, Env: env}
	tb.Cleanup(func() {
		h.Stop()
		if log := h.DaemonLog(); tb.Failed() || strings.Contains(log, "DATA RACE") {
			tb.Errorf("the daemon's log:\n%s", log)
		}
	})
	h.Client = h.Connect()
	return h
}

// WithoutModel is the environment of a machine that has downloaded nothing.
func WithoutModel(tb testing.TB) string { return "BACKSTORY_CACHE=" + tb.TempDir() }

const versionVariable = "BACKSTORY_TEST_VERSION"

// AsVersion is the environment in which the program claims to be another release.
func AsVersion(version string) string { return versionVariable + "=" + version }

// Connect starts another relay, as another browser profile would.
func (h *Host) Connect() *client.Client {
	c := client.DialThrough(h.Home, func() *exec.Cmd { return h.Command("host") })
	h.Cleanup(c.Close)
	return c
}

// Command prepares a run of the program on this library.
func (h *Host) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(Binary(h), args...)
	cmd.Env = append(append(os.Environ(), "BACKSTORY_HOME="+h.Home.Dir), h.Env...)
	return cmd
}

// Try runs a command to its end.
func (h *Host) Try(args ...string) (stdout, stderr string, err error) {
	var out, errOut bytes.Buffer
	cmd := h.Command(args...)
	cmd.Stdout, cmd.Stderr = &out, &errOut
	err = cmd.Run()
	return out.String(), errOut.String(), err
}

// Run returns the output of a command that must succeed.
func (h *Host) Run(args ...string) string {
	h.Helper()
	stdout, stderr, err := h.Try(args...)
	if err != nil {
		h.Fatalf("backstory %s: %v\n%s%s", args[0], err, stdout, stderr)
	}
	return stdout
}

// RunJSON decodes the output of a command run with --json.
func RunJSON[T any](h *Host, args ...string) (result T) {
	h.Helper()
	h.Must(json.Unmarshal([]byte(h.Run(append(args, "--json")...)), &result))
	return result
}

// Call makes a request that must succeed.
func Call[Params, Reply any](h *Host, action wire.Action[Params, Reply], params Params) Reply {
	h.Helper()
	reply, err := client.Call(h.Context(), h.Client, action, params)
	if err != nil {
		h.Fatalf("%s: %v", action.Name, err)
	}
	return reply
}

// Refused makes a request that must fail with a code, and returns its message.
func Refused[Params, Reply any](h *Host, code wire.Code, action wire.Action[Params, Reply], params Params) string {
	h.Helper()
	_, err := client.Call(h.Context(), h.Client, action, params)
	failure, ok := errors.AsType[*wire.Failure](err)
	if !ok || failure.Code != code {
		h.Fatalf("%s: got %#v, want the code %s", action.Name, err, code)
	}
	return failure.Message
}

// Must fails the test on an error.
func (h *Host) Must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// Add saves a gem without labels.
func (h *Host) Add(value string) memory.Gem {
	h.Helper()
	return Call(h, wire.AddGem, wire.AddGemParams{Gem: memory.GemFields{Value: &value}}).Gem
}

// Index saves a page of plain text, and returns its id.
func (h *Host) Index(url, title, text string) string {
	h.Helper()
	return Call(h, wire.IndexSource, wire.IndexParams{URL: url, Title: title, Text: &text}).ContextID
}

// Set changes settings, given as a JSON object.
func (h *Host) Set(settings string) {
	h.Helper()
	var params wire.UpdateSettingsParams
	h.Must(json.Unmarshal([]byte(settings), &params.Settings))
	Call(h, wire.UpdateSettings, params)
}

// Status describes the daemon, starting it if need be.
func (h *Host) Status() wire.StatusReply {
	h.Helper()
	return Call(h, wire.GetStatus, wire.None{})
}

// Settle waits until the background work is done.
func (h *Host) Settle() {
	h.Helper()
	h.Await("the queue to empty", func() bool { return h.Status().Stats.PendingJobs == 0 })
}

// Await polls until a condition holds.
func (h *Host) Await(what string, holds func() bool) {
	h.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			h.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Stop ends the daemon in good order.
func (h *Host) Stop() {
	h.Helper()
	if _, err := client.Stop(h.Home); err != nil {
		h.Error(err)
	}
}

// Restart stops the daemon, and starts it again under the present Env.
func (h *Host) Restart() {
	h.Helper()
	h.Stop()
	h.Client = h.Connect()
	h.Status()
}

// Kill ends the daemon without warning.
func (h *Host) Kill() {
	h.Helper()
	pid := h.Status().PID
	process, err := os.FindProcess(pid)
	h.Must(err)
	h.Must(process.Kill())
	h.Await("the daemon to die", func() bool { return !platform.Running(pid) })
}

// DaemonLog returns what the daemon has logged.
func (h *Host) DaemonLog() string {
	log, _ := os.ReadFile(h.Home.Log())
	return string(log)
}

// FindFile returns the path of the library's first file or folder with a name.
func (h *Host) FindFile(name string) (found string) {
	h.Helper()
	h.Must(filepath.WalkDir(h.Home.Library(), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == name {
			found = path
			return fs.SkipAll
		}
		return err
	}))
	if found == "" {
		h.Fatalf("the library has no %s", name)
	}
	return found
}
