package hostnode

import (
	"strings"
	"testing"

	"evloop/engine"
)

func TestOverlappingFileOperationsAreNeverFixed(t *testing.T) {
	const setUp = `const fs = require('fs'), done = () => {}; fs.mkdirSync('d'); fs.writeFileSync('a', 'old'); fs.symlinkSync('a', 'link');`
	for code, doubted := range map[string]string{
		"fs.writeFile('a', 'new', done); fs.readFile('a', done)":                           "'a'",
		"fs.readFile('a', done); fs.writeFileSync('a', 'new')":                             "writeFileSync",
		"fs.promises.appendFile('a', '1'); fs.promises.appendFile('./a', '2')":             "'./a'",
		"fs.writeFile('a', 'new', done); fs.readFileSync('link')":                          "'link'",
		"fs.unlink('a', done); fs.existsSync('a')":                                         "'a'",
		"fs.mkdir('e', done); fs.writeFile('e/b', '', done)":                               "'e/b'",
		"fs.readdir('d', done); fs.writeFile('d/b', '', done)":                             "'d/b'",
		"fs.truncate('a', done); fs.statSync('a')":                                         "truncate",
		"fs.rename('a', 'b', done); fs.stat('b', done)":                                    "'b'",
		"const fd = fs.openSync('a'); fs.read(fd, done); fs.read(fd, done)":                "descriptor",
		"const fd = fs.openSync('a'); fs.fstat(fd, done); fs.closeSync(fd)":                "descriptor",
		"fs.write(1, 'x', done); console.log('y')":                                         "prints",
		"fs.readFile('a', done); fs.readFile('a', done); fs.statSync('a')":                 "",
		"fs.writeFile('d/b', '', done); fs.writeFile('d/c', '', done)":                     "",
		"fs.writeFile('a', 'new', () => fs.readFile('a', () => fs.unlink('a', done)))":     "",
		"fs.writeFile('/dev/null', '', done); fs.writeFile('/dev/null', '', done)":         "",
		"fs.close(fs.openSync('a'), done); fs.readFileSync('a')":                           "",
		"fs.stat('d', done); fs.writeFileSync('a', '1'); fs.readFile('a', done)":           "",
		"fs.promises.open('b', 'w').then(async (f) => { await f.write('1'); f.close(); })": "",
	} {
		for _, major := range []int{24, 26} {
			host, err := New(CommonJS, major)
			if err != nil {
				t.Fatal(err)
			}
			explorer, err := engine.NewExplorer(host, engine.Config{Entry: engine.Source{Path: "/tmp/main.js", Text: setUp + code}}, nil)
			if err != nil || explorer.Result().Status != engine.Finished {
				t.Fatalf("%s: %v, %+v", code, err, explorer.Result())
			}
			verdict := explorer.Verdict(engine.DefaultBounds())
			if (verdict.Certainty == engine.Fixed) != (doubted == "") || !strings.Contains(verdict.Reason, doubted) {
				t.Errorf("%s on %d: %s, %q; want a doubt of %q", code, major, verdict.Certainty, verdict.Reason, doubted)
			}
		}
	}
}
