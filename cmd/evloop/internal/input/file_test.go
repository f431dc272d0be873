package input

import (
	"math/rand/v2"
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
