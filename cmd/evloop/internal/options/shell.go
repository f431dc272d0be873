package options

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ShellWord quotes text as one word for the user's shell. On Windows, Git's bash sets MSYSTEM.
func ShellWord(text string) string {
	if runtime.GOOS == "windows" && os.Getenv("MSYSTEM") == "" {
		return windowsWord(text)
	}
	return posixWord(text)
}

func isPlain(text, punctuation string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit) && !strings.ContainsRune(punctuation, r)
	})
}

func unprintable(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }

// windowsWord is for PowerShell. Double quotes serve cmd too, as long as nothing in them needs an escape.
func windowsWord(text string) string {
	if isPlain(text, `+:./\_-`) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		switch {
		case r == '\n':
			escaped.WriteString("`n")
		case strings.ContainsRune("`$\"“”„", r):
			escaped.WriteString("`" + string(r))
		case unprintable(r):
			fmt.Fprintf(&escaped, "`u{%x}", r)
		default:
			escaped.WriteRune(r)
		}
	}
	return `"` + escaped.String() + `"`
}

// posixWord puts what a terminal would not show as it is into $'...' as escapes.
func posixWord(text string) string {
	switch {
	case isPlain(text, "@%+:,./_-"):
		return text
	case strings.ContainsFunc(text, unprintable):
	case strings.Contains(text, "'") && !strings.ContainsAny(text, "\"$`\\!"):
		return `"` + text + `"`
	default:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\n':
			escaped.WriteString(`\n`)
		case r == '\'' || r == '\\':
			escaped.WriteString(`\` + string(r))
		case unprintable(r):
			for _, b := range []byte(text[:size]) {
				fmt.Fprintf(&escaped, `\%03o`, b)
			}
		default:
			escaped.WriteRune(r)
		}
		text = text[size:]
	}
	return "$'" + escaped.String() + "'"
}
