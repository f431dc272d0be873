package overwrite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func draftOver(t *testing.T, old, text string) (d *Draft, name string) {
	t.Helper()
	name = filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(name, []byte(old), 0o600); err != nil {
		t.Fatal(err)
	}
	d, err := Begin(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	if _, err := d.Write([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return d, name
}

func wantContent(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(name); err != nil || string(got) != want {
		t.Errorf("the file has %q, %v; want %q", got, err, want)
	}
}

func TestTheFileChangesOnlyAtTheCommit(t *testing.T) {
	for _, text := range []string{"", "new", "a longer text"} {
		d, name := draftOver(t, "old text", text)
		wantContent(t, name, "old text")
		if err := d.Commit(); err != nil {
			t.Fatal(err)
		}
		wantContent(t, name, text)
	}
}

// sealedFile returns a file in memory that cannot grow, as on a full disk.
func sealedFile(t *testing.T, text string) string {
	t.Helper()
	fd, err := unix.MemfdCreate("full", unix.MFD_ALLOW_SEALING)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Close(fd) })
	_, err = unix.Write(fd, []byte(text))
	if _, sealErr := unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_GROW); err != nil || sealErr != nil {
		t.Fatal(err, sealErr)
	}
	return fmt.Sprint("/proc/self/fd/", fd)
}

func TestAFileThatCannotGrowKeepsItsContent(t *testing.T) {
	name := sealedFile(t, "old text")
	d, err := Begin(name)
	if err != nil {
		t.Fatal(err)
	}
	_, err = d.Write([]byte(strings.Repeat("new", 100)))
	if err = errors.Join(err, d.Commit(), d.Close()); !errors.Is(err, syscall.EPERM) {
		t.Errorf("got %v; want the error of the write", err)
	}
	wantContent(t, name, "old text")
}
