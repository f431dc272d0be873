package expect

import (
	"slices"
	"strings"
	"unicode"

	"evloop/engine"
)

const pause = `(?:after|wait(?:s|ing)?(?: for)?) (?:about |~)?(?:[\d.]+|an?|one|two|three|five) ?(?:ms|s|secs?|(?:milli)?seconds?)(?: delay)?|` +
	`[\d.]+ ?(?:ms|s|seconds?) later|(?:大?约|等待?|间?隔|过了?)? ?[\d.一两二三五]+ ?(?:ms|s|毫秒|秒钟?) ?之?[后後]に?(?:打印|输出|出力)?出?`

// What authors put around the printed lines.
var (
	// prompt is a command that runs the snippet.
	prompt = pattern(`^\s*(?:(?:\S.{0,60}?)?[$%>#❯➜λ] ?.{0,40}?\b(?:node|nodejs|deno|bun|npx|npm|tsx|ts-node)(?: .*)?|` +
		`(?:node|deno|bun|[$%>❯➜λ] \w+) .*\.[cm]?[jt]s|[$❯])\s*$`)
	// aside is a line that is a remark as a whole.
	aside = pattern(`(?i)^\s*(?:(?://|#+\s|<!--).*|[\s.…\-—\[]*(?:then )?(?:` + pause + `)[\s.…\-—\]:：]*)$`)
	// opener stands before the first printed line in a line: a bullet, a number, a pause or a heading.
	opener = pattern(`(?i)^\s*(?:[-*+•>]+\s+|(?:=>|->|→|⇒)\s*|\d{1,3}(?:[.)]\s+|[、）])|[①-⑳]|(?:` + pause + `)\s*[:：,，]?|Output:)`)
	// looseHeading opens a comment such as "logs 1 3 2", which has no colon to show where the answer begins.
	looseHeading = pattern(`(?i)^\s*` + headingWords + `*(?:` + keyWords + `)\s*` + headingWords + `*`)
	// separator stands between two printed lines in a list. "then" and "finally" are too often printed to be one.
	separator = pattern(`(?i)^(?:-{1,2}>|={1,2}>|[→⇒➔➡⟶>;；|/]|-\s|(?:and then|and|followed by)\s|然后|最后|和)`)
	// bracketed is a remark that may stand anywhere between printed lines. A bare number would be a value.
	bracketed = pattern(`^[(（][^()（）]*\pL(?:[^()（）]|\([^()]*\))*[)）]`)
	// closer is the rest of a line after its last printed line.
	closer = pattern(`(?i)^(?:[.。;；]|(?://|/\*|#\s|<-|<=|←|⬅|—|–|--\s).*|-\s+(?:\pL+\s+\pL|\p{Han}{2})[^-]*|(?:` + pause + `)\.?)\s*$`)
	// explanation opens the text that follows an answer in its comment.
	explanation = pattern(`(?i)^\s*(?:explanation|reason|why|because|解释|解析|原因|说明|分析|因为|解説|理由|説明)`)

	uncaught  = pattern(`(?i)^\W*(?:uncaught\b|unhandled ?(?:promise)? ?rejection)`)
	errorName = pattern(`\b\w*Error\b`)
	// dumpStart is the place of the throw, with which Node's crash dump opens.
	dumpStart = pattern(`^\s*(?:\S*[/\\.]\S*|node:\S+):\d+\s*$`)
)

// tellsOfCrash reports whether a written line names the error that ended a run.
func tellsOfCrash(line string, outcome *engine.Outcome) bool {
	if outcome.Status != engine.Crashed {
		return false
	}
	if name := errorName().FindString(line); name != "" {
		return strings.HasPrefix(outcome.Cause, "uncaught "+name)
	}
	const leastMessage = 12
	message, _, _ := strings.Cut(strings.TrimSpace(line), " at ")
	return uncaught().MatchString(line) || len(message) >= leastMessage && strings.Contains(outcome.Cause, ": "+message+" at ")
}

// isSentence tells prose from what puzzles print.
func isSentence(line string) bool {
	const leastWords, leastCharacters = 5, 8
	words := 0
	for word := range strings.FieldsSeq(line) {
		if !strings.ContainsFunc(strings.TrimRight(word, ".,:!?"), func(r rune) bool { return !unicode.IsLetter(r) }) {
			words++
		}
	}
	characters := 0
	for _, r := range line {
		if isUnspaced(r) {
			characters++
		}
	}
	return words >= leastWords || characters >= leastCharacters
}

// beginsNotes reports whether a comment turns from the answer to an explanation at a line.
func (o *Order) beginsNotes(lines []string, at int) bool {
	if at == 0 || o.Slot.Form != InComment || isBlank(lines[at]) {
		return false
	}
	parted := isBlank(lines[at-1]) || o.Slot.Inline && at == 1
	if explanation().MatchString(lines[at]) {
		return parted || strings.ContainsAny(lines[at], ":：")
	}
	return parted && !slices.ContainsFunc(lines[at:], func(line string) bool { return !isBlank(line) && !isSentence(line) })
}

// uncomment removes the marks from an answer that is written as comments throughout, as in a fence of JavaScript.
func uncomment(lines []string) []string {
	bare := make([]string, len(lines))
	for i, line := range lines {
		var marked bool
		if bare[i], marked = strings.CutPrefix(strings.TrimSpace(line), "//"); !marked && !isBlank(line) {
			return lines
		}
	}
	return bare
}
