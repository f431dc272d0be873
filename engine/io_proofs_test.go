package engine_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"evloop/engine"
)

const withIO = `const fs = require('fs'), P = fs.promises, net = require('net'), http = require('http'), crypto = require('crypto');
const log = console.log, done = () => {}, many = (count, job) => Promise.all(Array.from({ length: count }, (_, i) => job(i)));
const serve = (server, then) => server.listen(8000, '127.0.0.1', () => then(server));
const dial = (then) => net.connect({ port: 8000, host: '127.0.0.1', noDelay: true }, then), url = 'http://127.0.0.1:8000/';
fs.writeFileSync('a', 'old');
`

func proveIO(t *testing.T, version int, code string) engine.Exploration {
	t.Helper()
	return engine.Prove(nodeHost(t, version), snippet(withIO+code), engine.DefaultBounds())
}

func TestIndependentIOIsTriedInOneOrder(t *testing.T) {
	for _, job := range []string{
		"P.readFile('a', 'utf8')",
		"new Promise((end) => fs.readFile('a', () => end(fs.readFileSync('a').length + fs.statSync('a').size)))",
		"P.writeFile('f' + i, 'x').then(() => P.rename('f' + i, 'g' + i)).then(() => P.rm('g' + i))",
		"P.open('f' + i, 'w').then(async (file) => { await file.write('x'); await file.close(); })",
		"new Promise((end) => fs.createReadStream('a').resume().on('close', end))",
		"P.stat('a').then(() => fetch('https://example.com/' + i)).then((response) => response.json())",
		"new Promise((end) => crypto.pbkdf2('a' + i, 'b', 9, 8, 'md5', (_, key) => end(crypto.createHash('md5').update(key).digest())))",
	} {
		// The first run only finds out how late an event can be.
		if found := proveIO(t, 24, "many(6, (i) => "+job+").then((all) => log(all.length))"); !found.Complete || found.Schedules > 2 {
			t.Errorf("%s: %d runs, %q", job, found.Schedules, found.Reason)
		}
	}
}

func TestRequestsToOneServerConflictOnlyInWhatTheyPrint(t *testing.T) {
	const code = `serve(http.createServer((_, response) => response.end('x')), (server) => many(3, (i) => new Promise((end) => {
	http.get(url, (response) => response.resume().on('end', () => end(log(i))));
})).then(() => server.close()));`
	if found := proveIO(t, 24, code); !found.Complete || len(found.Outcomes) != 6 || found.Schedules > 8 {
		t.Errorf("%d outcomes in %d runs, %q", len(found.Outcomes), found.Schedules, found.Reason)
	}
}

func TestLooseRunsAllowAllThatFilesAndSocketsCanDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const show = "(error, value) => log(error?.code ?? '=' + value)"
	for _, code := range []string{
		"fs.writeFile('a', 'newer', done); fs.readFile('a', " + show + ")",
		"fs.unlink('a', done); fs.readFile('a', " + show + ")",
		"fs.mkdir('d', done); fs.writeFile('d/b', '', " + show + ")",
		"fs.mkdirSync('d'); fs.writeFile('d/b', '', done); fs.readdir('d', " + show + ")",
		"many(2, async (i) => P.writeFile('a', (await P.readFile('a')) + i)).then(() => log(fs.readFileSync('a', 'utf8')))",
		"P.open('a', 'w').then((file) => many(3, (i) => file.write('' + i))).then(() => log(fs.readFileSync('a', 'utf8')))",
		"many(2, (i) => P.writeFile('l', '', { flag: 'wx' }).then(() => log(i), done))",
		"const hash = crypto.createHash('md5'); many(2, (i) => P.stat('a').then(() => hash.update('' + i))).then(() => log(hash.digest('hex')))",
		// Two writes are one read or two.
		`serve(net.createServer((peer) => peer.on('data', (data) => log('' + data))), (server) => {
			const socket = dial(() => { socket.write('a'); setTimeout(() => socket.end('b', () => server.close())); }); })`,
		// A connection is accepted, reset or refused.
		`serve(net.createServer((peer) => peer.end(log('accepted'))), (server) => {
			fs.stat('a', () => dial().on('error', (error) => log(error.code)).resume()); fs.stat('a', () => server.close()); })`,
		// Data waits for a socket that is paused.
		`serve(net.createServer({ pauseOnConnect: true }, (peer) => fs.stat('a', () => peer.on('data', (data) => log('' + data)).resume())),
			(server) => { const socket = dial(() => socket.write('a', () => fs.stat('a', () => socket.end('b')))).on('close', () => server.close()).resume(); })`,
		// Closing with unread data is a reset.
		`serve(net.createServer((peer) => fs.stat('a', () => peer.destroy())), (server) => {
			const socket = dial(() => fs.stat('a', () => socket.write('a', done))).on('error', done).on('close', (failed) => server.close(log(failed))).resume(); })`,
	} {
		for _, version := range []int{24, 26} {
			var exact []engine.Outcome
			for range 30 {
				exact = append(exact, engine.RunAtRandom(nodeHost(t, version), snippet(withIO+code), engine.DefaultBounds().Jitter, random))
			}
			proof := proveIO(t, version, code)
			possible := orders(proof.Outcomes...)
			isMissing := func(order string) bool { return !slices.Contains(possible, order) }
			if drawn := slices.Compact(orders(exact...)); !proof.Complete || len(drawn) < 2 || slices.ContainsFunc(drawn, isMissing) {
				t.Errorf("%s on %d: loose runs give %q, %q; random ones %q", code, version, possible, proof.Reason, drawn)
			}
		}
	}
}

func TestLooseRunsGiveUpOnIOThatTheyCannotVary(t *testing.T) {
	for code, reason := range map[string]string{
		"fs.unlink('a', done); log(fs.existsSync('a'))":                                                  "between two calls",
		"fs.stat('.', () => log(fs.existsSync('a'), fs.existsSync('a'))); fs.stat('.', () => P.rm('a'))": "between two calls",
		"fs.writeFile('a', Buffer.alloc(5000), done); fs.readFile('a', done)":                            "between two calls",
		"const data = Buffer.alloc(1); fs.writeFile('a', data, done); fs.stat('.', () => data.fill(1))":  "a buffer changes",
		"fs.open('a', (_, fd) => fs.close(fd, () => fs.fstat(fd, done)))":                                "not open",
		"fs.open('a', (_, fd) => log(fd))":                                                               "number of a file descriptor",
		`serve(net.createServer((peer) => peer.once('data', () => peer.write('b'))), (server) => {
			const socket = dial(() => socket.setNoDelay(false).write('a')).on('close', () => server.close());
			socket.once('data', () => { socket.write('c'); socket.end('d'); }); })`: "hold back",
	} {
		if found := proveIO(t, 24, code); found.Complete || !strings.Contains(found.Reason, reason) {
			t.Errorf("%s: %q; want %q", code, found.Reason, reason)
		}
	}
}
