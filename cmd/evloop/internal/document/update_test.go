//go:build unix

package document

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"evloop/engine"
)

func loadStale(t *testing.T) (d *Document, file string, correction []Correction) {
	t.Helper()
	file = filepath.Join(t.TempDir(), "real.js")
	link := filepath.Join(filepath.Dir(file), "link.js")
	if err := os.WriteFile(file, []byte("f();\n// Output: old\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(file, link); err != nil {
		t.Fatal(err)
	}
	d, err := Load(link)
	if err != nil {
		t.Fatal(err)
	}
	return d, file, []Correction{{Snippet: d.Snippets[0], Claim: d.Snippets[0].Claims[0], Outcomes: []engine.Outcome{{Output: []string{"new"}}}}}
}

func TestUpdateKeepsModeAndLinks(t *testing.T) {
	d, file, correction := loadStale(t)
	if err := d.Update(correction)[0]; err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(file); string(text) != "f();\n// Output:\n// new\n" {
		t.Errorf("the link's target has %q", text)
	}
	if info, err := os.Stat(file); err != nil || info.Mode() != 0o700 {
		t.Errorf("got %v, %v; want the mode 0700", info, err)
	}
	if entries, _ := os.ReadDir(filepath.Dir(file)); len(entries) != 2 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestUpdateLosesNoEditMadeMeanwhile(t *testing.T) {
	d, file, correction := loadStale(t)
	if err := os.WriteFile(file, []byte("edited"), 0o700); err != nil {
		t.Fatal(err)
	}
	err := d.Update(correction)[0]
	if text, _ := os.ReadFile(file); err == nil || string(text) != "edited" {
		t.Errorf("got %v, and the file has %q", err, text)
	}
}

// The owner and the hard links belong to the inode.
func TestUpdateKeepsTheInode(t *testing.T) {
	d, file, correction := loadStale(t)
	if err := os.Link(file, file+".link"); err != nil {
		t.Fatal(err)
	}
	if err := d.Update(correction)[0]; err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(file + ".link"); string(text) != "f();\n// Output:\n// new\n" {
		t.Errorf("the hard link has %q", text)
	}
}

func TestUpdateLeavesAReadOnlyFile(t *testing.T) {
	d, file, correction := loadStale(t)
	if err := os.Chmod(file, 0o444); err != nil {
		t.Fatal(err)
	}
	err := d.Update(correction)[0]
	if text, _ := os.ReadFile(file); err == nil || !strings.Contains(err.Error(), "read-only") || string(text) != "f();\n// Output: old\n" {
		t.Errorf("got %v, and the file has %q", err, text)
	}
}

func TestUpdateKeepsThePagesCharset(t *testing.T) {
	page := func(answer string) string {
		return "<meta charset=iso-8859-1><script>console.log('caf\xe9')</script>\n<!-- Output:\n" + answer + "\n-->\n"
	}
	for _, c := range []struct{ printed, want, fault string }{
		{"café", page("caf\xe9"), ""},
		{"名", page("old"), "cannot be written in windows-1252"},
	} {
		file := filepath.Join(t.TempDir(), "page.html")
		if err := os.WriteFile(file, []byte(page("old")), 0o600); err != nil {
			t.Fatal(err)
		}
		d, err := Load(file)
		if err != nil {
			t.Fatal(err)
		}
		s := d.Snippets[0]
		if !strings.Contains(s.Text, "'café'") || s.Charset != "windows-1252" {
			t.Errorf("the page is read as %q, in %s", s.Text, s.Charset)
		}
		err = d.Update([]Correction{{Snippet: s, Claim: s.Claims[0], Outcomes: []engine.Outcome{{Output: []string{c.printed}}}}})[0]
		if (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%s: got %v", c.printed, err)
		}
		if text, _ := os.ReadFile(file); string(text) != c.want {
			t.Errorf("%s: the file has %q", c.printed, text)
		}
	}
}
