package site

import (
	"os"
	"path/filepath"
	"testing"

	"evloop/cmd/evloop/internal/playground"
)

// TestOtherAnswers covers the other commands, and what WebAssembly or the second module might do otherwise.
func TestOtherAnswers(t *testing.T) {
	siteFolder(t)
	const race = "setTimeout(() => console.log('a'));\nsetImmediate(() => console.log('b'));\nprocess.nextTick(() => console.log('c'));"
	var questions []question
	add := func(name, kind, file, text string, flags ...string) {
		request := playground.Request{Kind: kind, File: file, Flags: flags, Lines: [2]string{"@2", "@3"}}
		questions = append(questions, newQuestion(t, name, request, text))
	}
	for _, kind := range []string{"explore", "compare", "why"} {
		add(kind, kind, "race.js", race)
	}
	add("enum", "run", "a.ts", "enum Turn { First }\nconst n: number = Turn.First;\nqueueMicrotask(() => console.log(n, 'é'));")
	add("jsx", "run", "a.jsx", "/** @jsx h */\nconst h = (...all) => all;\nconsole.log(<b id='x'>hi</b>);")
	add("syntax", "run", "a.js", "console.log('é', 1 +);")
	add("files", "run", "a.js", "const fs = require('fs');\nconsole.log(fs.readdirSync('.'), fs.readFileSync(__filename).length, fs.existsSync('b.js'));")
	add("brotli", "run", "a.js", "const z = require('zlib');\nconsole.log(`${z.brotliDecompressSync(z.brotliCompressSync('hello hello'))}`);")
	for _, file := range []string{"numbers.js", "recursion.js"} {
		text, err := os.ReadFile(filepath.Join("testdata", file))
		check(t, err)
		add(file, "run", file, string(text), "--max-schedules=1")
	}
	putToEachBrowser(t, questions)
}
