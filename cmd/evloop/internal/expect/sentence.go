package expect

import "strings"

var (
	// statedOutput is a sentence such as "This prints `1` and `2`.", whose values are all in code spans.
	statedOutput = pattern("(?i)^(\\s*" + headingWords + "+)((?:`[^`]+`(?:[\\s,，、]|and|then|followed by|和|然后|->|→)*)+)(?:$|[.。!]|(?:in that order|because|since|to the console)\\b)")
	printingVerb = pattern(`(?i)output|print|log|输出|輸出|打印|出力`)
	pointsAhead  = pattern(`(?i)\b(?:below|following|next) (?:code|snippet|example|program|script)|\b(?:code|snippet|example|program|script) below|下面|以下|下列|次の`)
	pointsBack   = pattern(`(?i)\b(?:above|previous)\b|^\W*(?:this|that|it|so|which)\b|上面|上述|以上|上記`)
)

// ParseSentence finds the values in a sentence that says what is printed, and has no colon before them.
func ParseSentence(line string) (values Span, ok bool) {
	if len(line) > 4*longestHeading || !strings.Contains(line, "`") {
		return Span{}, false
	}
	at := statedOutput().FindStringSubmatchIndex(line)
	if at == nil || !printingVerb().MatchString(line[:at[3]]) {
		return Span{}, false
	}
	return Span{at[4], strings.LastIndexByte(line[:at[5]], '`') + 1}, true
}

// SpeaksOfPrinting tells "the output" from "the answer", which may be anything.
func SpeaksOfPrinting(words string) bool { return printingVerb().MatchString(words) }

// Points says whether a sentence speaks of the code after it, or of that before it.
func Points(sentence string) (ahead, back bool) {
	return pointsAhead().MatchString(sentence), pointsBack().MatchString(sentence)
}
