package expect

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// token is a word, a number or a mark. Spacing, quotes and commas are spelling, and make no tokens.
type token struct {
	text string
	// start is its offset in its line.
	start int
	// figure is set for a number in an answer, and for a clock reading in a printed line.
	figure *figure
}

var (
	settledPromise = pattern(`<(?:resolved|fulfilled)>\s*:?\s*`)
	promiseState   = pattern(`(<rejected>|<pending>)\s*:`)
	consoleLabel   = pattern(`\b(?:Array|Object) ([\[{])|\(\d+\) (\[)`)
)

// respell evens out how terminals and browser consoles show the same value.
func respell(line string) string {
	line = strings.ReplaceAll(line, "\u00a0", " ")
	if strings.Contains(line, "\x1b") {
		line = colourCode().ReplaceAllString(line, "")
	}
	if strings.ContainsAny(line, "[{") {
		line = promiseState().ReplaceAllString(settledPromise().ReplaceAllString(line, ""), "$1")
		line = consoleLabel().ReplaceAllString(line, "$1$2")
	}
	return line
}

func isSpelling(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("'\"`‘’“”「」,，、\u200b\ufe0f", r)
}

// isWordPart leaves out the scripts that put no spaces between words.
func isWordPart(r rune) bool {
	return r == '_' || unicode.IsDigit(r) || unicode.IsLetter(r) && !isUnspaced(r)
}

func isUnspaced(r rune) bool {
	return r >= 0x3000 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// tokenize makes one token of each figure that begins a word.
func tokenize(line string, figures []figure) (tokens []token) {
	for at := 0; at < len(line); {
		r, size := utf8.DecodeRuneInString(line[at:])
		t, end := token{start: at}, at+size
		for len(figures) > 0 && figures[0].Start < at {
			figures = figures[1:]
		}
		if len(figures) > 0 && figures[0].Start == at {
			t.figure = &figures[0]
		}
		for isWordPart(r) && end < len(line) {
			next, size := utf8.DecodeRuneInString(line[end:])
			if !isWordPart(next) && (next != '.' || !isDigitAt(line, end-1) || !isDigitAt(line, end+1)) {
				break
			}
			end += size
		}
		if t.text = line[at:end]; !isSpelling(r) {
			t.text = width.Fold.String(t.text)
			tokens = append(tokens, t)
		}
		at = end
	}
	if tokens == nil && !isBlank(line) {
		return []token{{text: strings.TrimSpace(line)}}
	}
	return tokens
}

func isDigitAt(text string, at int) bool { return at < len(text) && '0' <= text[at] && text[at] <= '9' }

// item is a printed line that an answer must have.
type item struct {
	text   string
	tokens []token
	// index is its place in the outcome.
	index int
	// literal means that another line differs from it only in spelling, so that spelling is what tells their order.
	literal bool
}

func itemsOf(printed []printedLine) (items []item) {
	spellings := map[string][]string{}
	var keys []string
	for _, line := range printed {
		if line.masked == "" {
			line.text = respell(line.text)
		}
		it := item{text: strings.TrimSpace(line.text), tokens: tokenize(line.text, line.readings()), index: line.index}
		if len(it.tokens) == 0 {
			continue
		}
		key := keyOf(it.tokens)
		// The last member of an object lacks only the comma.
		if known, text := spellings[key], strings.TrimSuffix(it.text, ","); !slices.Contains(known, text) {
			spellings[key] = append(known, text)
		}
		items, keys = append(items, it), append(keys, key)
	}
	for i, key := range keys {
		items[i].literal = len(spellings[key]) > 1
	}
	return items
}

func (printed token) spelt(written token, anyCase bool) bool {
	return printed.text == written.text || anyCase && strings.EqualFold(printed.text, written.text) ||
		printed.figure != nil && written.figure != nil && near(written.figure.millis, printed.figure.millis)
}

// keyOf is the same for two texts that differ only in spelling.
func keyOf(tokens []token) string {
	var key strings.Builder
	for _, t := range tokens {
		key.WriteString(t.text + "\x00")
	}
	return key.String()
}
