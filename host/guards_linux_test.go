package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"backstory/internal/hosttest"
	"backstory/internal/wire"
)

func TestAnotherLocalUserGetsNothing(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("acting as another user needs root")
	}
	t.Parallel()
	dir, err := os.MkdirTemp("", "backstory-guards-") //nolint:usetesting // t.TempDir's parent is closed to others
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	h := hosttest.NewIn(t, filepath.Join(dir, "home"), hosttest.WithoutModel(t))
	h.Add("I keep a zyzzyva")
	h.Must(os.Chmod(dir, 0o755))
	asNobody := func(program string, args ...string) string {
		cmd := exec.Command(program, args...)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		output, _ := cmd.CombinedOutput()
		return string(output)
	}
	if listing := asNobody("ls", "-R", h.Home.Dir); !strings.Contains(listing, "denied") || strings.Contains(listing, "gen-") {
		t.Errorf("another user can list the library: %s", listing)
	}

	// Even with the folders opened up by mistake, the daemon checks who is calling.
	socket := filepath.Join(h.Home.Dir, "run", "socket")
	for _, path := range []string{h.Home.Dir, filepath.Dir(socket), socket} {
		h.Must(os.Chmod(path, 0o777))
	}
	const caller = `use IO::Socket::UNIX; $s = IO::Socket::UNIX->new(Peer => $ARGV[0]) or die; print "connected, and read:", <$s>`
	if heard := asNobody("perl", "-e", caller, socket); heard != "connected, and read:" || !strings.Contains(h.DaemonLog(), "another user") {
		t.Errorf("another user heard %q", heard)
	}
}

func TestDefaultUseOpensNoNetworkConnection(t *testing.T) {
	t.Parallel()
	proxy := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("a request for %s", r.Host) }))
	defer proxy.Close()
	h := hosttest.New(t, "HTTP_PROXY="+proxy.URL, "HTTPS_PROXY="+proxy.URL, "NO_PROXY=", "no_proxy=")
	h.Add("I avoid dairy")
	hosttest.Call(h, wire.IndexSource, wire.IndexParams{
		URL: "https://example.org/a", HTML: new(`<link rel=stylesheet href=/a.css><img src=/a.png><p>Oats are a good breakfast.</p>`),
	})
	h.Settle()
	h.Run("enrich", "Find a healthy breakfast")
	h.Run("research", "What is a good breakfast?")
	h.Run("purge")

	// What bypasses the proxy would show as an open socket that is not a local one.
	pid := h.Status().PID
	local, err := os.ReadFile(fmt.Sprintf("/proc/%d/net/unix", pid))
	h.Must(err)
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	sockets := 0
	for _, file := range files {
		target, _ := os.Readlink(file)
		if inode, isSocket := strings.CutPrefix(strings.TrimSuffix(target, "]"), "socket:["); isSocket {
			if sockets++; !strings.Contains(string(local), " "+inode) {
				t.Errorf("the daemon holds a network socket, %s", target)
			}
		}
	}
	if sockets == 0 {
		t.Error("not even the daemon's own socket was seen")
	}
}
