package main

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	chosen  = regexp.MustCompile(`^[^/]*\pL.*[:：][\s*]*([A-F1-6])[\s*]*$`)
	option  = regexp.MustCompile(`^\W*([A-F1-6])\s*[:：.)]`)
	comment = regexp.MustCompile(`(?:^|[^:\\])(//|/\*)`)
	fence   = regexp.MustCompile("^[\\s>]*```(?:[^`]|$)")
	mark    = regexp.MustCompile(`^[\s*!]*(\(\d+\)|\d+(?:st|nd|rd|th))`)
	// heading is what stands before the value.
	heading = regexp.MustCompile(`(?i)^(?:[^:：'"]*(?:output|result|prints?|logs?|输出|结果|出力|結果)[^:：'"]*[:：]|` +
		`(?:\W*\b(?:should|will|be|now|still|also|outputs?|prints?|logs?|shows?|alerts?|returns?|uncaught)\b)+|\s*(?:输出|返回))?`)
	// steps are those of a calculation, of which only the result is claimed.
	steps = regexp.MustCompile(`^[^"'\[{]*\s(?:=|->)\s`)
	token = regexp.MustCompile(`\d+|[\pL_]+|[^\x00-\x7f]|\{\}|\[\]|""`)
	// noOutput is a line of a block that is not printed.
	noOutput = regexp.MustCompile(`^\s*(?:[$>] |at |$)`)
)

// corrupt makes the answer that begins at a line wrong, and returns a line that it has changed, or "".
func corrupt(lines []string, at int, random *rand.Rand) string {
	line := lines[at]
	if match := chosen.FindStringSubmatchIndex(line); match != nil {
		if others := otherOptions(lines[:at], line[match[2]:match[3]]); others != nil {
			lines[at] = line[:match[2]] + others[random.IntN(len(others))] + line[match[3]:]
			return lines[at]
		}
	}
	start := startOfComment(line)
	if start > 0 && swapMarks(lines, at) {
		return lines[at]
	}
	start += len(heading.FindString(line[start:]))
	isProse := startOfComment(line) == 0 && (start == 0 && !strings.Contains(line, "`") && !isInFence(lines, at) || strings.Contains(line, "```"))
	if !isProse && token.MatchString(line[start:]) {
		if start == 0 {
			start = max(0, strings.Index(line, "`"))
		}
		return changeValue(lines, at, start+len(steps.FindString(line[start:])))
	}
	block := blockAfter(lines, at)
	if len(block) == 0 {
		return ""
	}
	// Lines that are indented otherwise are parts of one value.
	if a, b := block[0], block[min(1, len(block)-1)]; lines[a] != lines[b] && !strings.ContainsAny(lines[a], "[{") && random.IntN(2) == 0 {
		lines[a], lines[b] = lines[b], lines[a]
		return lines[a]
	}
	for _, i := range block {
		if changed := changeValue(lines, i, startOfComment(lines[i])); changed != "" {
			return changed
		}
	}
	return ""
}

func isInFence(lines []string, at int) (within bool) {
	for _, line := range lines[:at] {
		within = within != fence.MatchString(line)
	}
	return within
}

// startOfComment returns the offset after the mark of a comment that is not within a string, or 0.
func startOfComment(line string) int {
	for _, match := range comment.FindAllStringSubmatchIndex(line, -1) {
		if before := line[:match[2]]; strings.Count(before, `"`)%2 == 0 && !strings.HasSuffix(before, "*") {
			return match[3]
		}
	}
	return 0
}

func otherOptions(before []string, key string) (others []string) {
	for _, line := range slices.Backward(before) {
		if strings.Contains(line, "```") {
			break
		}
		if match := option.FindStringSubmatch(line); match != nil && match[1] != key {
			others = append(others, match[1])
		}
	}
	return others
}

// swapMarks exchanges an order mark with the next in its fence.
func swapMarks(lines []string, at int) bool {
	markIn := func(line string) (start int, text string) {
		start = startOfComment(line)
		if match := mark.FindStringSubmatchIndex(line[start:]); match != nil && start > 0 && !strings.Contains(line[start:], "[") {
			return start + match[2], line[start+match[2] : start+match[3]]
		}
		return 0, ""
	}
	start, own := markIn(lines[at])
	for i := at + 1; own != "" && i < len(lines) && !strings.Contains(lines[i], "```"); i++ {
		if otherStart, other := markIn(lines[i]); other != "" {
			lines[at] = lines[at][:start] + other + lines[at][start+len(own):]
			lines[i] = lines[i][:otherStart] + own + lines[i][otherStart+len(other):]
			return true
		}
	}
	return false
}

// blockAfter lists the lines of output in the fence or the comment that begins at or after a line.
func blockAfter(lines []string, at int) (block []int) {
	inComment := startOfComment(lines[at]) > 0 || isInFence(lines, at)
	for !inComment && at < len(lines) && !strings.Contains(lines[at], "```") {
		at++
	}
	for at++; at < len(lines) && !strings.Contains(lines[at], "```"); at++ {
		if !noOutput.MatchString(lines[at]) {
			block = append(block, at)
		}
	}
	return block
}

var opposites = map[string]string{
	"true": "false", "false": "true", "undefined": "null", "null": "undefined", "NaN": "0", "Infinity": "0", "RangeError": "TypeError",
	"{}": "{a: 1}", "[]": "[1]", `""`: `"a"`,
}

// changeValue changes the first word or number from an offset on. A word becomes one that the snippet is unlikely to have.
func changeValue(lines []string, at, from int) string {
	line := lines[at]
	match := token.FindStringIndex(line[from:])
	if match == nil {
		return ""
	}
	old, wrong := line[from+match[0]:from+match[1]], "zebra"
	switch number, err := strconv.Atoi(old); {
	case err == nil:
		wrong = strconv.Itoa(number + 1)
	case opposites[old] != "":
		wrong = opposites[old]
	case strings.HasSuffix(strings.ToLower(old), "error"), old == "报错":
		wrong = "RangeError"
	case unicode.IsUpper([]rune(old)[0]):
		wrong = "Zebra"
	}
	lines[at] = line[:from+match[0]] + wrong + line[from+match[1]:]
	return lines[at]
}
