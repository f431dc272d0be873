// Test262 runs the tests of promises and async code in a test262 checkout through the engine.
//
//	go run ./scripts/test262 ../test262
//
// It exits with 1 if the tests that fail are not those in failures.txt, and with 2 if it cannot run them.
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
)

// folders are the parts of the language that the engine implements in place of goja.
var folders = []string{
	"built-ins/AsyncDisposableStack",
	"built-ins/AsyncFromSyncIteratorPrototype",
	"built-ins/AsyncFunction",
	"built-ins/AsyncGeneratorFunction",
	"built-ins/AsyncGeneratorPrototype",
	"built-ins/AsyncIteratorPrototype/Symbol.asyncDispose",
	"built-ins/DisposableStack",
	"built-ins/Iterator/prototype/Symbol.dispose",
	"built-ins/Promise",
	"built-ins/SuppressedError",
	"language/expressions/async-arrow-function",
	"language/expressions/async-function",
	"language/expressions/async-generator",
	"language/expressions/await",
	"language/module-code/top-level-await",
	"language/statements/async-function",
	"language/statements/async-generator",
	"language/statements/await-using",
	"language/statements/for-await-of",
	"language/statements/using",
	"staging/explicit-resource-management",
}

//go:embed failures.txt
var failuresText string

type tally struct{ passed, total, skipped, surprises int }

func (t tally) String() string {
	return fmt.Sprintf("%5d of %4d (%.1f%%)", t.passed, t.total, 100*float64(t.passed)/float64(t.total))
}

func main() {
	only := flag.String("run", "", "run only the tests whose path matches this regular expression")
	flag.Parse()
	sum, err := run(*only)
	if err != nil {
		fmt.Fprintln(os.Stderr, "test262:", err)
		os.Exit(2)
	}
	fmt.Printf("%s in all, and %d skipped as proposals\n", sum, sum.skipped)
	if sum.surprises > 0 {
		fmt.Printf("%d results are not as in scripts/test262/failures.txt\n", sum.surprises)
		os.Exit(1)
	}
}

func run(only string) (sum tally, err error) {
	if flag.NArg() != 1 {
		return sum, errors.New("usage: test262 [-run PATTERN] CHECKOUT")
	}
	pattern, err := regexp.Compile(only)
	if err != nil {
		return sum, err
	}
	checkout, known := os.DirFS(flag.Arg(0)), parseFailures(failuresText)
	for _, folder := range folders {
		t, err := runFolder(checkout, folder, pattern, known)
		if err != nil {
			return sum, fmt.Errorf("%s: %w", flag.Arg(0), err)
		}
		if t.total > 0 {
			fmt.Println(t, folder)
		}
		sum = tally{sum.passed + t.passed, sum.total + t.total, sum.skipped + t.skipped, sum.surprises + t.surprises}
	}
	if sum.total == 0 {
		return sum, errors.New("no test matches -run")
	}
	for _, entry := range known.unused() {
		if pattern.MatchString(entry) {
			fmt.Println("NO SUCH TEST", entry)
			sum.surprises++
		}
	}
	return sum, nil
}

func runFolder(checkout fs.FS, folder string, pattern *regexp.Regexp, known *failures) (t tally, err error) {
	err = fs.WalkDir(checkout, "test/"+folder, func(file string, _ fs.DirEntry, err error) error {
		name := strings.TrimPrefix(file, "test/")
		if err != nil || !strings.HasSuffix(name, ".js") || strings.Contains(name, "_FIXTURE") || !pattern.MatchString(name) {
			return err
		}
		test, err := readTest(checkout, file)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		if test.needsProposal() {
			t.skipped++
			return nil
		}
		fault := test.run()
		t.total++
		if fault == nil {
			t.passed++
		}
		if surprise := known.judge(name, fault); surprise != "" {
			t.surprises++
			fmt.Println(surprise)
		}
		return nil
	})
	return t, err
}
