package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"backstory/internal/client"
	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/wire"
)

func addParams(value string) wire.AddGemParams {
	return wire.AddGemParams{Gem: memory.GemFields{Value: &value}}
}

func addFrame(id int, value string) string {
	return fmt.Sprintf(`{"requestId":%d,"action":"contextEngine.addGem","gem":{"value":%q}}`, id, value)
}

func TestHostsAndCommandsWriteAtOnceAndOneHostIsKilled(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	var lines []string
	for i := range 30 {
		lines = append(lines, fmt.Sprint("- Imported fact ", i))
	}
	list := filepath.Join(t.TempDir(), "facts.txt")
	h.Must(os.WriteFile(list, []byte(strings.Join(lines, "\n")), 0o600))

	// Nothing runs yet, so these also race to start the daemon.
	var writers sync.WaitGroup
	errs := make([]error, 3)
	writers.Go(func() { _, _, errs[0] = h.Try("import", list, "--yes") })
	writers.Go(func() { _, _, errs[1] = h.Try("add", "A fact from the command line") })
	writers.Go(func() {
		for i := 0; i < 30 && errs[2] == nil; i++ {
			_, errs[2] = client.Call(t.Context(), h.Client, wire.AddGem, addParams(fmt.Sprint("Survivor's fact ", i)))
		}
	})
	doomed := h.Open()
	for i := range 10 {
		if reply := doomed.Ask(addFrame(i, fmt.Sprint("Doomed host's fact ", i))); reply["success"] != true {
			t.Error(reply)
		}
	}
	doomed.Send(addFrame(10, "Unacknowledged"))
	h.Must(doomed.Process.Kill())
	writers.Wait()
	h.Must(errors.Join(errs...))

	acknowledged := 0
	for _, gem := range hosttest.Call(h, wire.GetAllGems, wire.GetAllGemsParams{}).Gems {
		if gem.Value != "Unacknowledged" {
			acknowledged++
		}
	}
	if acknowledged != 71 {
		t.Errorf("%d of 71 writes are there", acknowledged)
	}
	if found := h.Run("search", "doomed", "--mode", "keyword"); !strings.Contains(found, "Doomed host's fact") {
		t.Errorf("the command line found %s", found)
	}
}

func TestEveryRequestIsAnsweredWhenTheDaemonDies(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	daemon, err := os.FindProcess(h.Status().PID)
	h.Must(err)
	port := h.Open()
	const requests = 200
	for i := range requests {
		port.Send(addFrame(i, fmt.Sprint("Fact ", i)))
	}
	answered, saved := map[any]bool{}, []string{}
	for i := range requests {
		if i == 1 {
			h.Must(daemon.Kill())
		}
		reply := port.Receive()
		if answered[reply["requestId"]] = true; reply["success"] == true {
			saved = append(saved, reply["gem"].(map[string]any)["id"].(string))
		} else if reply["code"] != "daemon_died" {
			t.Errorf("got %v", reply)
		}
	}
	if reply := port.Ask(`{"requestId":"next","action":"contextEngine.isReady"}`); len(answered) != requests || reply["isReady"] != true {
		t.Fatalf("%d requests were answered, and the next got %v", len(answered), reply)
	}
	h.Client = h.Connect()
	for _, id := range saved {
		hosttest.Call(h, wire.GetGem, wire.GemParams{ID: id})
	}
}

func TestStopLosesNoRequest(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	pid := h.Status().PID
	port := h.Open()
	const requests = 200
	for i := range requests {
		if port.Send(addFrame(i, fmt.Sprint("Fact ", i))); i == 20 {
			port.Send(`{"requestId":"stop","action":"host.stop"}`)
		}
	}
	for range requests + 1 {
		if reply := port.Receive(); reply["success"] != true {
			t.Errorf("got %v", reply)
		}
	}
	if status := h.Status(); status.PID == pid || status.Stats.Gems != requests {
		t.Errorf("process %d (was %d) holds %d gems", status.PID, pid, status.Stats.Gems)
	}

	pid = hosttest.RunJSON[wire.StatusReply](h, "status").PID
	if h.Run("stop"); platform.Running(pid) {
		t.Error("stop returned while the daemon ran")
	}
	if again := h.Run("stop"); !strings.Contains(again, "not running") {
		t.Errorf("a second stop said %q", again)
	}
}

func TestANewerProgramReplacesAnOlderDaemonAndNeverTheReverse(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t), hosttest.AsVersion("0.9.0"))
	h.Status()
	older := h.Open()
	const requests = 100
	for i := range requests {
		older.Send(addFrame(i, fmt.Sprint("Fact ", i)))
	}
	h.Env = append(h.Env, hosttest.AsVersion("0.10.0"))
	// As a browser does, the port reads meanwhile: a daemon does not wait long for one that is full.
	var newer wire.StatusReply
	var upgrading sync.WaitGroup
	upgrading.Go(func() { newer = hosttest.RunJSON[wire.StatusReply](h, "status") })
	for range requests {
		if reply := older.Receive(); reply["success"] != true {
			t.Errorf("got %v", reply)
		}
	}
	upgrading.Wait()
	if seen := h.Status(); newer.Version != "0.10.0" || seen.PID != newer.PID || seen.Stats.Gems != requests {
		t.Errorf("the newer program got %+v, and the older relay then %+v", newer, seen)
	}
}

func TestTheDaemonLeavesWhenIdleThoughAPortIsOpen(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, "BACKSTORY_IDLE=500ms")
	gem := h.Add("I avoid dairy")
	pid := h.Status().PID
	h.Await("the daemon to leave", func() bool { return !platform.Running(pid) })
	if got := hosttest.Call(h, wire.GetGem, wire.GemParams{ID: gem.ID}).Gem; got.Value != gem.Value {
		t.Errorf("got %v", got)
	}
}

func TestALibraryDeepInAFolderWithAccents(t *testing.T) {
	t.Parallel()
	h := hosttest.NewIn(t, filepath.Join(t.TempDir(), strings.Repeat("Zoë's folder/", 12)), hosttest.WithoutModel(t))
	if h.Add("I avoid dairy"); h.Status().Stats.Gems != 1 {
		t.Error("the gem is missing")
	}
}

func TestAStoreThatDoesNotOpenIsExplainedAndKept(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	h.Add("I avoid dairy")
	h.Stop()
	manifest := filepath.Join(h.FindFile("store"), "MANIFEST")
	intact, err := os.ReadFile(manifest)
	h.Must(err)
	h.Must(os.WriteFile(manifest, []byte("not a manifest"), 0o600))

	if message := hosttest.Refused(h, wire.DaemonFailed, wire.IsReady, wire.None{}); !strings.Contains(message, "left as it is") {
		t.Errorf("the browser was told %q", message)
	}
	if _, stderr, err := h.Try("status"); err == nil || !strings.Contains(stderr, "does not open") {
		t.Errorf("the command said %q, %v", stderr, err)
	}
	h.Must(os.WriteFile(manifest, intact, 0o600))
	if h.Status().Stats.Gems != 1 {
		t.Error("the gem was lost")
	}
}
