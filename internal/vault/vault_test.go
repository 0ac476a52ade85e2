package vault

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"backstory/internal/memory"
	"backstory/internal/platform"
)

func opened(t *testing.T) (Vault, Generation) {
	t.Helper()
	v := Vault{Home: platform.Home{Dir: t.TempDir(), SelfContained: true}}
	g, err := v.Open()
	if err == nil {
		err = os.Mkdir(filepath.Join(g.Dir, "store"), 0o700)
	}
	if err != nil {
		t.Fatal(err)
	}
	return v, g
}

func TestASelfContainedLibraryKeepsItsKeyInAPrivateFile(t *testing.T) {
	v, first := opened(t)
	again, err := v.Open()
	if err != nil || again.KeyIn != memory.KeyInFile || !bytes.Equal(again.Key("a"), first.Key("a")) || bytes.Equal(first.Key("a"), first.Key("b")) {
		t.Fatalf("got %+v, %v", again, err)
	}
	if info, err := os.Stat(v.keyFile(filepath.Base(first.Dir))); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the key file: %v, %v", info, err)
	}
}

func TestAKeyOutOfReachMeansLockedAndNeverANewKey(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux can a test stand in for the keychain's address")
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "nobody-listens"))
	for want, harm := range map[string]func(Vault, Generation) error{
		"key file": func(v Vault, g Generation) error { return os.Remove(v.keyFile(filepath.Base(g.Dir))) },
		"damaged": func(v Vault, g Generation) error {
			return os.WriteFile(v.keyFile(filepath.Base(g.Dir)), []byte("ab"), 0o600)
		},
		"keychain": func(_ Vault, g Generation) error {
			return os.WriteFile(filepath.Join(g.Dir, inKeychainFile), nil, 0o600)
		},
		"CURRENT": func(v Vault, _ Generation) error { return os.Remove(filepath.Join(v.Home.Library(), currentFile)) },
	} {
		v, g := opened(t)
		if err := harm(v, g); err != nil {
			t.Fatal(err)
		}
		_, err := v.Open()
		generations, _ := filepath.Glob(filepath.Join(v.Home.Library(), "gen-*"))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "left as it is") || len(generations) != 1 {
			t.Errorf("%s: %v, with %d generations", want, err, len(generations))
		}
	}
}

func TestAGenerationCountsOnlyOnceCommitted(t *testing.T) {
	v, first := opened(t)
	next, err := v.Begin(false)
	if current, _ := v.Open(); err != nil || current.Dir != first.Dir {
		t.Fatalf("before the commit: %s, %v", current.Dir, err)
	}
	if err := v.Commit(next); err != nil {
		t.Fatal(err)
	}
	if err := v.Sweep(next); err != nil {
		t.Fatal(err)
	}
	keys, _ := os.ReadDir(v.Home.Keys())
	_, gone := os.Stat(first.Dir)
	if current, _ := v.Open(); current.Dir != next.Dir || len(keys) != 1 || gone == nil {
		t.Errorf("after the sweep: %s, with %d keys", current.Dir, len(keys))
	}
}
