package options

import "testing"

// PowerShell 7 reads each of these words back as its text.
func TestWordsForWindows(t *testing.T) {
	for text, want := range map[string]string{
		`C:\quiz\a.js`:    `C:\quiz\a.js`,
		"":                `""`,
		"it's a, b & c":   `"it's a, b & c"`,
		"@a.js":           `"@a.js"`,
		"#go":             `"#go"`,
		"log(`$a`, \"\")": "\"log(```$a``, `\"`\")\"",
		"“a”\n\x1b":       "\"`“a`”`n`u{1b}\"",
	} {
		if got := windowsWord(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
