package input

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEncodings(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8":          "'中'\r\n",
		"UTF-8 with BOM": "\xef\xbb\xbf'中'\r\n",
		"UTF-16LE":       "\xff\xfe'\x00\x2d\x4e'\x00\r\x00\n\x00",
		"UTF-16BE":       "\xfe\xff\x00'\x4e\x2d\x00'\x00\r\x00\n",
	} {
		if snippet, err := Stream(StdinName, strings.NewReader(data), 100); err != nil || snippet.Text != "'中'\r\n" {
			t.Errorf("%s: got %q, %v", name, snippet.Text, err)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	if _, err := Stream(StdinName, strings.NewReader("1234"), 4); err != nil {
		t.Errorf("a source at the limit: %v", err)
	}
	endless := rand.NewChaCha8([32]byte{})
	if _, err := Stream(StdinName, endless, 4); err == nil || !strings.Contains(err.Error(), "--max-source") {
		t.Errorf("an endless source: %v", err)
	}
}

func TestPageIsReadInTheCharsetThatItDeclares(t *testing.T) {
	lateText := strings.Repeat(" ", 2000) + "é"
	for data, want := range map[string]string{
		"<meta charset=windows-1252>\xe9\x80":                                           "é€",
		"<meta http-equiv=content-type content='text/html; charset=shift_jis'>\x92\x86": "中",
		"\xef\xbb\xbf<meta charset=windows-1252>é":                                      "é",
		"\xff\xfe>\x00\xe9\x00":                                                         "é",
		"<p>" + lateText:                                                                lateText,
	} {
		name := filepath.Join(t.TempDir(), "page.html")
		if err := os.WriteFile(name, []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
		if snippet, err := File(name, 10_000); err != nil || !strings.HasSuffix(snippet.Text, ">"+want) {
			t.Errorf("%q: got %q, %v", data, snippet.Text, err)
		}
	}
}
