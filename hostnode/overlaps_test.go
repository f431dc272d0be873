package hostnode

import (
	"slices"
	"strings"
	"testing"

	"evloop/engine"
)

const withFiles = `const fs = require('fs'), P = fs.promises, done = () => {}, show = (error, value) => console.log(error ? error.code : '=' + value);
const all = (...promises) => Promise.all(promises), showFile = (name) => () => show(null, fs.readFileSync(name));
fs.mkdirSync('d'); fs.writeFileSync('a', 'old'); fs.symlinkSync('a', 'link');`

func exploreFiles(t *testing.T, major int, code string) (engine.Host, engine.Config, engine.Exploration) {
	t.Helper()
	host, err := New(CommonJS, major)
	if err != nil {
		t.Fatal(err)
	}
	config := engine.Config{Entry: engine.Source{Path: "/tmp/main.js", Text: withFiles + code}}
	explorer, err := engine.NewExplorer(host, config, nil)
	if err != nil || explorer.Result().Status != engine.Finished {
		t.Fatalf("%s: %v, %+v", code, err, explorer.Result())
	}
	return host, config, explorer.Explore(engine.DefaultBounds())
}

func TestOverlappingFileOperationsGiveEveryResult(t *testing.T) {
	for code, want := range map[string]string{
		"fs.writeFile('a', 'newer', done); fs.readFile('a', show)":                                                             "= =new =newer =old",
		"fs.readFile('a', show); fs.writeFileSync('a', 'new')":                                                                 "=new",
		"fs.writeFile('a', 'new', done); showFile('link')()":                                                                   "= =old",
		"all(P.appendFile('a', '1'), P.appendFile('./a', '2')).then(showFile('a'))":                                            "=old12 =old21",
		"all(P.writeFile('a', 'long'), P.writeFile('a', 'x')).then(showFile('a'))":                                             "=long =x =xong",
		"fs.unlink('a', done); show(null, fs.existsSync('a'))":                                                                 "=false =true",
		"fs.unlink('a', done); fs.readFile('a', show)":                                                                         "=old ENOENT",
		"fs.rm('a', done); fs.readFile('a', show)":                                                                             "=old ENOENT",
		"fs.writeFileSync('b', 'newer'); fs.rename('b', 'a', done); fs.readFile('a', show)":                                    "=newer =old",
		"fs.writeFileSync('b', 'new'); fs.copyFile('b', 'a', done); P.readFile('a').then((v) => show(null, v))":                "= =new =old",
		"fs.mkdir('e', done); fs.writeFile('e/b', '', show)":                                                                   "=undefined ENOENT",
		"fs.readdir('d', show); fs.writeFile('d/b', '', done)":                                                                 "= =b",
		"fs.truncate('a', done); show(null, fs.statSync('a').size)":                                                            "=3",
		"const fd = fs.openSync('a'); fs.read(fd, show); fs.read(fd, done)":                                                    "=0 =3",
		"const fd = fs.openSync('a'); fs.fsync(fd, show); fs.closeSync(fd)":                                                    "=undefined EBADF",
		"const fd = fs.openSync('a', 'a'); fs.renameSync('a', 'b'); fs.write(fd, '!', done); showFile('b')()":                  "=old =old!",
		"fs.writeFileSync('b.js', 'exports.a = 1'); fs.writeFile('b.js', 'exports.a = 2', done); show(null, require('./b').a)": "=1 =undefined",
		"const c = new AbortController(); fs.writeFile('a', 'new', { signal: c.signal }, showFile('a')); c.abort()":            "=",
		"const lock = () => P.writeFile('l', '', { flag: 'wx' }).then(() => show(), done); lock(); lock()":                     "=undefined",
		"const lock = () => P.mkdir('l').then(() => show(), done); lock(); lock(); lock()":                                     "=undefined",
		"const make = () => P.mkdir('e/f', { recursive: true }); all(make(), make()).then(() => show())":                       "=undefined",
	} {
		host, config, found := exploreFiles(t, 24, code)
		var got []string
		for _, outcome := range found.Outcomes {
			got = append(got, strings.Join(outcome.Output, ","))
			config.Schedule = outcome.Schedule
			var printed strings.Builder
			_, err := engine.Run(host, config, func(event engine.Event) { printed.WriteString(event.Output.Text) })
			if err != nil || !slices.Equal(strings.Fields(printed.String()), outcome.Output) {
				t.Errorf("%s: the token of %q gives %q, %v", code, outcome.Output, printed.String(), err)
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != want || !found.Complete {
			t.Errorf("%s: %q, %q; want %s", code, got, found.Reason, want)
		}
	}
}

func TestFileOperationsThatAreNotAtOddsAddNoSchedules(t *testing.T) {
	for code, most := range map[string]int{
		"fs.readFile('a', done); fs.readFile('a', done); fs.statSync('a')":                 2,
		"fs.writeFile('d/b', '', done); fs.writeFile('d/c', '', done)":                     2,
		"fs.writeFile('/dev/null', '', done); fs.writeFile('/dev/null', '', done)":         2,
		"fs.stat('d', done); fs.writeFileSync('a', '1'); fs.readFile('a', done)":           2,
		"fs.writeFile('a', 'new', () => fs.readFile('a', () => fs.unlink('a', done)))":     1,
		"fs.close(fs.openSync('a'), done); fs.readFileSync('a'); fs.openSync('a')":         1,
		"fs.promises.open('b', 'w').then(async (f) => { await f.write('1'); f.close(); })": 1,
	} {
		for _, major := range []int{24, 26} {
			if _, _, found := exploreFiles(t, major, code); found.Verdict.Certainty != engine.Fixed || found.Schedules > most {
				t.Errorf("%s on %d: %+v in %d schedules", code, major, found.Verdict, found.Schedules)
			}
		}
	}
}

func TestOverlapsThatAreNoChoicesAreDoubted(t *testing.T) {
	const worker = `new (require('worker_threads').Worker)("require('fs').writeFileSync('a', '')", { eval: true });`
	for code, doubt := range map[string]string{
		"fs.write(1, 'x', done); console.log('y')":                                                "prints",
		"fs.writeFileSync('d/b', ''); fs.rm('d', { recursive: true }, done); fs.statSync('d/b')":  "recursive rm",
		"fs.writeFile('a', Buffer.alloc(5000), done); fs.readFile('a', done)":                     "4 KiB",
		"const data = Buffer.from('x'); fs.writeFile('a', data, done); data.fill(0)":              "a buffer changes",
		"const fd = fs.openSync('a'); fs.close(fd); fs.openSync('a'); fs.fstat(fd, done)":         "being closed",
		worker + "fs.readFile('a', done); for (const end = Date.now() + 200; Date.now() < end;);": "two threads",
	} {
		if _, _, found := exploreFiles(t, 24, code); found.Complete || !strings.Contains(found.Doubt, doubt) {
			t.Errorf("%s: %q; want a doubt of %q", code, found.Doubt, doubt)
		}
	}
}
