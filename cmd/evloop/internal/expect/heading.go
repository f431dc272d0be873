package expect

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Heading is a line that announces an output.
type Heading struct {
	Confidence Confidence
	// Or means that it announces another order of the answer before it.
	Or        bool
	Unordered bool
	Host      string
	// Rest is the offset of what follows the heading in its line.
	Rest int
}

// pattern compiles on first use, since most runs of the binary read no answers.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// A heading consists of these words alone, and has a key word.
const (
	keyWords = `outputs?|prints?|printed|logs?|logged|results?|answer|order|stdout|` +
		`输出|輸出|打印|印出|结果|結果|顺序|順序|答案|出力|順番|答え|正解|解答`
	otherWords = `the|this|it|its|that|which|and|so|here|'s|is|are|be|will|would|should|of|in|on|to|as|for|you|we|get|see|` +
		`expected|actual|final|correct|console|terminal|code|program|script|snippet|above|below|following|follows|` +
		`execution|running|produces|gives|looks?|like|unordered|` +
		`执行|執行|运行|運行|代码|程序|控制台|最终|最后|完整|正确|预期|实际|依次|分别|如下|所示|上面|上述|以上|这段|所以|因此|` +
		`环境|为|為|是|的|会|将|出|中|下|在|実行|コンソール|期待される|以下|次|通り|とおり|ようになります|です|順|の|は|で`
	headingWords = `(?:(?:` + keyWords + `|` + otherWords + `)[\s,，]*)`
)

var (
	wholeHeading  = pattern(`(?i)^` + headingWords + `+$`)
	keyWord       = pattern(`(?i)` + keyWords)
	spokenOutput  = pattern(`(?i)\b(?:outputs?|print(?:s|ed)?|log(?:s|ged)|results?|answer|console)\b|输出|輸出|打印|结果|結果|顺序|答案|出力|実行|順番`)
	supposition   = pattern(`(?i)\b(?:if|might|may|think|expect|guess|wrong|incorrect|not|instead|chang\w+|remov\w+|replac\w+|without|before|older?|first|part\w*|so far|depends|similar|something like|example (?:result|output)|sample)\b|类似|類似|如果|假如|若|改|换|去掉|以为|认为|可能|错|不是|此时|目前|第.轮|場合|もし|変更|予想|予測|思|ここまで|時点`)
	alternative   = pattern(`(?i)^(?:or|or else|alternatively|或|或者|或是|也可能是?|または|あるいは|もしくは)$`)
	parenthesised = pattern(`\s*[(（]([^()（）]*)[)）]\s*`)
	exactHost     = pattern(`^(?:(?:node|browser)(?:-[a-z]+)?(?:@\S*)?|[a-z]+-(?:cjs|esm|module)\S*)$`)
	spokenHost    = pattern(`(?i)(<\s*|before )?\bnode(?:\.?js)?(?:\s*(<|>=?)?\s*v?(\d+)[.\dx+]*\s*(之前|以前|以下|未満)?)?|\b(?:browsers?|chrome|chromium|firefox|deno|bun|safari)\b|浏览器|瀏覽器|ブラウザー?`)
	anyOrder      = pattern(`(?i)unordered|any order|order may vary|顺序不定|順不同`)
	exitLine      = pattern(`(?i)^\s*exit(?: code)?:\s*(\d{1,3})\s*$`)
)

// longestHeading spares the patterns a paragraph.
const longestHeading = 300

// ParseHeading reads a line that is a heading, or begins with one and a colon.
func ParseHeading(line string) (Heading, bool) {
	head, rest := cutAtColon(line)
	h := Heading{Confidence: Headed, Rest: rest}
	switch strings.TrimSpace(line[:rest]) {
	case "Output:":
		return Heading{Confidence: Declared, Rest: rest}, true
	case "Or:":
		return Heading{Confidence: Declared, Or: true, Rest: rest}, true
	}
	if len(head) > longestHeading {
		return Heading{}, false
	}
	h.Unordered = anyOrder().MatchString(head)
	if label := parenthesised().FindStringSubmatch(head); label != nil {
		if head = strings.Replace(head, label[0], " ", 1); exactHost().MatchString(label[1]) {
			h.Host = label[1]
		} else if h.Host = hostIn(label[1]); h.Host == "" && !h.Unordered {
			h.Confidence = Introduced // The label may say "wrong" or "for example".
		}
	}
	if name := strings.TrimSpace(head); (name == "Output" || name == "Unordered output") && h.Confidence == Headed &&
		(h.Host == "" || strings.Contains(line[:rest], "("+h.Host+"):") && exactHost().MatchString(h.Host)) && strings.HasSuffix(line[:rest], ":") {
		h.Confidence = Declared
	}
	if host := hostIn(head); host != "" {
		h.Host, head = host, spokenHost().ReplaceAllString(head, " ")
	}
	head = strings.TrimFunc(head, func(r rune) bool { return !unicode.IsLetter(r) })
	if h.Or = alternative().MatchString(head); h.Or || keyWord().MatchString(head) && wholeHeading().MatchString(head) {
		return h, true
	}
	return Heading{}, false
}

// ParseLeadIn is ParseHeading for prose, where a sentence that speaks of output will also do.
func ParseLeadIn(line string) (Heading, bool) {
	head, rest := cutAtColon(line)
	// A colon within a code span or a table is part of what the text talks about.
	quoted := strings.Count(head, "`")%2 == 1 && strings.Trim(line[rest:], "`* ") != ""
	if quoted || strings.HasPrefix(strings.TrimSpace(line), "|") {
		return Heading{}, false
	}
	if h, ok := ParseHeading(line); ok {
		h.Confidence = min(h.Confidence, Headed)
		return h, true
	}
	if len(head) > 2*longestHeading || !spokenOutput().MatchString(head) || supposition().MatchString(head) {
		return Heading{}, false
	}
	if rest == len(head) && !SpeaksOfPrinting(head) {
		return Heading{}, false // Without a colon, a result or an order may be anything.
	}
	return Heading{Confidence: Introduced, Host: hostIn(head), Unordered: anyOrder().MatchString(head), Rest: rest}, true
}

// Supposes reports whether prose is about something other than what the code prints as it stands.
func Supposes(text string) bool { return supposition().MatchString(text) }

// ParseExit reads a line such as "Exit: 1".
func ParseExit(line string) (code int, ok bool) {
	if !strings.Contains(line, ":") {
		return 0, false
	}
	match := exitLine().FindStringSubmatch(line)
	if match == nil {
		return 0, false
	}
	code, err := strconv.Atoi(match[1])
	return code, err == nil
}

// cutAtColon also passes over the end of an emphasis, as in "**Output:** 1".
func cutAtColon(line string) (head string, rest int) {
	at := strings.IndexAny(line, ":：")
	if at < 0 {
		return line, len(line)
	}
	_, size := utf8.DecodeRuneInString(line[at:])
	if rest = at + size; strings.ContainsAny(line[:at], "*_") {
		rest = len(line) - len(strings.TrimLeft(line[rest:], "*_"))
	}
	if strings.TrimSpace(line[rest:]) == "-" && strings.TrimSpace(line[:rest]) != "Output:" {
		rest = len(line) // Some write ":-" for a colon.
	}
	return line[:at], rest
}

// hostIn returns the host that words such as "Node 10" or "浏览器" mean. It may be one that is not modelled.
func hostIn(text string) string {
	match := spokenHost().FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	switch name := strings.ToLower(match[0]); {
	case name == "firefox":
		return "browser@firefox"
	case name == "chrome" || name == "chromium":
		return "browser@chromium"
	case name == "deno" || name == "bun" || name == "safari":
		return name
	case !strings.Contains(name, "node"):
		return "browser"
	}
	// Authors name a version to tell the two sides of Node 11, which changed when microtasks run.
	version, err := strconv.Atoi(match[3])
	earlier := match[1] != "" || match[2] == "<" || match[4] != ""
	switch {
	case err != nil:
		return "node"
	case version <= 10 || earlier && version <= 12:
		return "node-cjs@10"
	case version >= 18 && version%2 == 0 && !earlier:
		return "node@" + match[3]
	}
	return "node"
}
