package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"backstory/internal/hosttest"
)

// openTerminal returns the two ends of a new pseudo-terminal.
func openTerminal(h *hosttest.Host) (keyboard, terminal *os.File) {
	h.Helper()
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	h.Must(err)
	h.Must(unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	h.Must(err)
	terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	h.Must(err)
	h.Cleanup(func() { keyboard.Close(); terminal.Close() })
	return keyboard, terminal
}

func TestCtrlCAtTheKeysPromptBringsBackTheEcho(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	_, terminal := openTerminal(h)
	echoes := func() bool {
		mode, err := unix.IoctlGetTermios(int(terminal.Fd()), unix.TCGETS)
		h.Must(err)
		return mode.Lflag&unix.ECHO != 0
	}
	var stderr strings.Builder
	cmd := h.Command("llm", "set", "--provider", "openai", "--key")
	cmd.Stdin, cmd.Stderr = terminal, &stderr
	h.Must(cmd.Start())
	h.Await("the echo to go off", func() bool { return !echoes() })
	h.Must(cmd.Process.Signal(os.Interrupt))
	h.Await("the echo to come back", echoes)
	if err := cmd.Wait(); err == nil || !strings.Contains(stderr.String(), "interrupted") {
		t.Errorf("exited with %v and said %q", err, stderr.String())
	}
}

func TestOnATerminalImportAndForgetAskFirst(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	keyboard, terminal := openTerminal(h)
	answer := func(typed string, args ...string) error {
		_, err := keyboard.WriteString(typed)
		h.Must(err)
		cmd := h.Command(args...)
		cmd.Stdin, cmd.Stderr = terminal, terminal
		return cmd.Run()
	}
	h.Must(answer("perhaps\nnot 2\n", "import", saveFile(h, t.TempDir(), "me.txt", "- I avoid dairy\n- I keep bees\n")))
	if answer("\n", "forget", "--everything") == nil {
		t.Error("an empty answer was taken for a yes")
	}
	if gems := allGems(h); len(gems) != 1 || gems[0].Value != "I avoid dairy" {
		t.Errorf("the library has %+v", gems)
	}
	if h.Must(answer("Y\n", "forget", "--everything")); len(allGems(h)) != 0 {
		t.Error("a yes forgot nothing")
	}
}
