package hostnode

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"evloop/engine"
)

// runBesideSecret runs code in a root whose parent holds secret.txt, and returns the output and the steps' labels.
func runBesideSecret(t *testing.T, major int, seed uint64, code string) (output string, labels []string, result engine.Result) {
	t.Helper()
	outer := t.TempDir()
	root := filepath.Join(outer, "root")
	if err := os.Mkdir(root, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(outer, "secret.txt"), []byte("secret"), 0o644); err != nil {
		t.Fatal(err)
	}
	host, err := New(CommonJS, major)
	if err != nil {
		t.Fatal(err)
	}
	entry := engine.Source{Path: filepath.ToSlash(root) + "/main.js", Text: "const fs = require('fs'), crypto = require('crypto');" + code}
	result, err = engine.Run(host, engine.Config{Entry: entry, Root: root, Seed: seed, Detail: engine.WithSteps}, func(event engine.Event) {
		if event.Output != nil {
			output += event.Output.Text
		}
		if event.Step != nil {
			labels = append(labels, event.Step.Label)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return output, labels, result
}

func TestFsAndCryptoRefuseWhatTheyCannotKnow(t *testing.T) {
	for code, cause := range map[string]string{
		"fs.readFileSync('../secret.txt')":                                "--root",
		"fs.existsSync('../secret.txt')":                                  "--root",
		"fs.readFile('../secret.txt', console.log)":                       "--root",
		"fs.promises.readdir('..').catch(console.log)":                    "--root",
		"fs.copyFileSync('../secret.txt', 'mine')":                        "--root",
		"fs.symlinkSync('../secret.txt', 'a'); fs.readFileSync('a')":      "--root",
		"fs.readFileSync(0)":                                              "standard input",
		"fs.statSync(__filename, { bigint: true })":                       "bigint",
		"fs.promises.writeFile('a', new Set(), { flush: true })":          "iterator",
		"fs.promises.open(__filename).then((file) => file.readv())":       "filehandle.readv",
		"crypto.createHash('ripemd160')":                                  "the digest ripemd160",
		"new (class extends crypto.Hash {})('md5').write('a')":            "as a stream",
		"crypto.pbkdf2Sync('a', 'b', 2e9, 64, 'md5')":                     "more than 20 s",
		"crypto.scryptSync('a', 'b', 8, { N: 2 ** 21, maxmem: 2 ** 40 })": "more than 256 MiB",
	} {
		output, _, result := runBesideSecret(t, 24, 0, "try { "+code+" } catch { console.log('caught') }")
		if result.Status != engine.Refused || !strings.Contains(result.Cause, cause) || output != "" {
			t.Errorf("%s: %v, %q, printed %q; want a refusal with %q", code, result.Status, result.Cause, output, cause)
		}
	}
}

func TestGrowingAFileEndsAtTheFileLimit(t *testing.T) {
	output, _, result := runBesideSecret(t, 24, 0, "try { fs.truncateSync(__filename, 2 ** 40) } catch { console.log('caught') }")
	if result.Status != engine.Limit || !strings.Contains(result.Cause, "--max-files") || output != "" {
		t.Errorf("%v, %q, printed %q; want the limit of --max-files", result.Status, result.Cause, output)
	}
}

// No snippet can print these counts. They were measured with an async hook that starts a chain of
// microtasks as the last request ends.
func TestFsPromisesTakeTheirRealMicrotasks(t *testing.T) {
	for call, wanted := range map[string]map[int]int{
		"readFile(__filename)": {10: 4, 18: 10, 20: 10, 24: 10, 26: 2},
		"readFile('missing')":  {10: 5, 18: 3, 20: 6, 24: 6, 26: 2},
		"appendFile('a', 'a')": {10: 5, 18: 11, 20: 11, 24: 11, 26: 3},
		"stat(__filename)":     {10: 3, 18: 2, 20: 3, 24: 3, 26: 4},
		"unlink('missing')":    {10: 2, 18: 2, 20: 5, 24: 5, 26: 5},
	} {
		for major, want := range wanted {
			_, labels, _ := runBesideSecret(t, major, 0, "fs.promises."+call+".then(() => {}, () => {})")
			// The script and the io step come first.
			if got := len(labels) - 2; got != want {
				t.Errorf("%s on Node %d: %d microtasks, want %d: %q", call, major, got, want, labels)
			}
		}
	}
}

func TestRandomBytesAndNamesFollowTheSeed(t *testing.T) {
	for _, value := range []string{"crypto.randomBytes(8)", "crypto.randomUUID()", "crypto.randomInt(2 ** 40)", "fs.mkdtempSync('a')"} {
		draw := func(seed uint64) string {
			output, _, _ := runBesideSecret(t, 24, seed, "console.log("+value+")")
			return output
		}
		if first, again, other := draw(1), draw(1), draw(2); first != again || first == other {
			t.Errorf("%s gave %q, then %q, and %q with another seed", value, first, again, other)
		}
	}
}
