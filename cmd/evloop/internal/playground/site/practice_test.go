package site

import (
	"testing"

	"evloop/cmd/evloop/internal/browsertest"
)

// The seed is that of the command's transcript, so the two must ask the same puzzle.
const seededPractice = "#mode=practice&seed=12"

func TestPractice(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, page browsertest.Page, s *server) {
		for _, path := range []func(user){missARule, tapAnAnswer, storedSittings} {
			path(user{page, t, s})
		}
	})
}

func missARule(u user) {
	u.Open(u.server.url)
	u.write("draft")
	u.Shows("#kept", "Saved in this browser")

	u.Do("location.hash = " + browsertest.Literal(seededPractice))
	u.Shows("#puzzle h2", "Puzzle 1 of 10")
	u.Press("x" + browsertest.Enter)
	u.Says("#practice-slip", "the letters A to E")
	u.Press(browsertest.Backspace + "baced" + browsertest.Enter)
	u.Shows("#practice-grade", `Wrong: you have 2 lines right. Then comes "E", not "C".`)
	u.Says("#grade", "would be right if await did not pause")
	u.Shows("#puzzle .guessed code", "console.log('C');")

	// The viewer opens at the mistake, and neither the draft nor the sitting is lost.
	u.ComesTo("document.querySelector('#practice-open').href")
	u.Click("#practice-open")
	u.Shows("#explanation h3", "E is printed before C")
	u.Click("#modes [data-mode=play]")
	u.editorHas("draft")
	u.Click("#modes [data-mode=practice]")
	u.Says("#practice-grade", "Wrong")
	u.Reload()
	u.Says("#practice-grade", "Wrong")

	u.Press(browsertest.Enter)
	u.Shows("#puzzle h2", "Puzzle 2 of 10")
	u.Click("#practice-give-up")
	u.Shows("#practice-grade", "The answer")
	u.Click("#practice-next")
	u.Shows("#puzzle h2", "Back to a rule that you missed")
}

func tapAnAnswer(u user) {
	u.Open(u.server.url + seededPractice)
	u.Shows("#puzzle h2", "Puzzle 1 of 10")
	for _, selector := range []string{
		"#puzzle [data-choice=B]", "#pad [data-choice=D]", "#practice-undo", "#pad [data-choice=A]",
		"#pad [data-choice=E]", "#puzzle [data-choice=C]", "#pad [data-choice=D]", "#practice-check",
	} {
		u.Click(selector)
	}
	u.Shows("#practice-grade", "Right.")
	u.Shows("#summary", "You got 1 of 1 right.")

	u.choose("#practice-topic", "node")
	u.choose("#practice-level", "hard")
	u.Shows("#puzzle .panel-head p", "node, hard")
}

func storedSittings(u user) {
	const stored = "localStorage['evloop-practice']"
	u.Do(`const miss = (isReturn) => ({ asked: 'executor', missed: 'executor', isReturn, source: '' });
		const results = [...Array(10).fill(miss(false)), miss(true), miss(true)];
		` + stored + ` = JSON.stringify({ version: 1, sitting: { topics: [], rules: [], level: '', host: '', seed: 1, results } })`)
	u.Reload()
	u.Shows("#summary h2, #summary code", "You got 0 of 12 right.|executor")
	u.Click("#practice-missed")
	u.Says("#puzzle", "new Promise(")

	for _, damaged := range []string{stored + ".replace('executor', 'gone')", "'{'"} {
		u.Do(stored + " = " + damaged)
		u.Reload()
		u.Shows("#puzzle h2", "Puzzle 1 of 10")
	}

	u.Open(u.server.url + "#mode=practice&topic=gone")
	u.Says("#practice-failure", "use timers, promises")
	u.Click("#practice-again")
	u.Shows("#puzzle h2", "Puzzle 1 of 10")
}
