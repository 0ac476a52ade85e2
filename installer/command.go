package installer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// linkPath is where the user's shell finds the binary. Windows has no such folder,
// and there ProgramDir itself goes on PATH.
func (s System) linkPath() string {
	return filepath.Join(s.folder("XDG_BIN_HOME", ".local", "bin"), "backstory")
}

// LinkIsMissing reports whether Link has anything to do.
func (s System) LinkIsMissing() bool { return s.OS != windows && !exists(s.linkPath()) }

// Link makes the installed binary a command. It takes over a broken link, but
// leaves alone a file that the user put there.
func (s System) Link() error {
	if !s.LinkIsMissing() {
		return nil
	}
	link := s.linkPath()
	if err := os.MkdirAll(filepath.Dir(link), 0o755); err != nil {
		return err
	}
	if err := os.Remove(link); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Symlink(s.Binary(), link)
}

func (s System) ownsLink() bool {
	target, err := os.Readlink(s.linkPath())
	return err == nil && target == s.Binary()
}

// CheckCommand returns nil if typing backstory starts the installed binary.
// It expects Link to have run.
func (s System) CheckCommand() *Problem {
	found := s.lookPath(filepath.Base(s.Binary()))
	switch {
	case sameFile(found, s.Binary()):
		return nil
	case found != "":
		return otherCommand(found)
	case s.OS == windows:
		return &Problem{
			Message: "The backstory command is not on your PATH. The browser does not need it there.",
			Fix:     fmt.Sprintf(`Open "Edit environment variables for your account", and add %s to Path.`, s.ProgramDir()),
		}
	case !sameFile(s.linkPath(), s.Binary()):
		return otherCommand(s.linkPath())
	}
	dir := filepath.Dir(s.linkPath())
	return &Problem{
		Message: fmt.Sprintf("The backstory command is in %s, which is not on your PATH. The browser does not need it there.", dir),
		Fix:     s.pathAdvice(dir),
	}
}

func otherCommand(path string) *Problem {
	return &Problem{
		Message: fmt.Sprintf("The backstory command at %s is not the installed copy.", path),
		Fix:     "Remove that file, then install again.",
	}
}

func (s System) pathAdvice(dir string) string {
	profile := "~/.profile"
	switch filepath.Base(s.Getenv("SHELL")) {
	case "fish":
		return "Run: fish_add_path " + shellQuote(dir)
	case "zsh":
		profile = "~/.zshrc"
	case "bash":
		profile = "~/.bashrc"
		if s.OS == macOS {
			profile = "~/.bash_profile"
		}
	}
	return fmt.Sprintf(`Add this line to %s: export PATH=%s:"$PATH"`, profile, shellQuote(dir))
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
