// Command corrupt measures whether check notices wrong answers. It makes each answer that passes wrong in a copy of a
// folder, and counts how many then fail. It knows of check only what its JSON says.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// result is an entry of check's JSON.
type result struct {
	File, Status, Message string
	Line, Fence           int
}

type trial struct {
	evloop, folder string
	random         *rand.Rand
	counts         map[string]int
}

func main() {
	log.SetFlags(0)
	evloop := flag.String("evloop", "./evloop", "the binary")
	seed := flag.Uint64("seed", 1, "chooses among the wrong answers")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: corrupt [-evloop PATH] [-seed N] FOLDER [PATH IN IT]...")
	}
	if err := measure(*evloop, *seed, flag.Arg(0), flag.Args()[1:]); err != nil {
		log.Fatal(err)
	}
}

func measure(evloop string, seed uint64, original string, paths []string) (err error) {
	t := trial{random: rand.New(rand.NewPCG(seed, 0)), counts: map[string]int{}}
	if t.evloop, err = filepath.Abs(evloop); err != nil {
		return err
	}
	if t.folder, err = os.MkdirTemp("", "corrupt"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(t.folder)) }()
	if err := os.CopyFS(t.folder, os.DirFS(original)); err != nil {
		return err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	results, err := t.check(paths)
	if err != nil {
		return err
	}
	all := 0
	for _, round := range rounds(results) {
		if err := t.run(round); err != nil {
			return err
		}
		all += len(round)
	}
	fmt.Printf("%d answers passed. Once corrupted: %v. %.1f%% fail.\n", all, t.counts, 100*float64(t.counts["failed"])/float64(max(all, 1)))
	return nil
}

// rounds deals out the answers that passed, so that no snippet has two wrong ones at a time.
func rounds(results []result) (rounds [][]result) {
	dealt := map[result]int{}
	for _, r := range results {
		if snippet := (result{File: r.File, Fence: r.Fence}); r.Status == "passed" {
			if dealt[snippet] == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[dealt[snippet]] = append(rounds[dealt[snippet]], r)
			dealt[snippet]++
		}
	}
	return rounds
}

// run prints each corrupted answer that does not fail, and leaves the files as they were.
func (t *trial) run(round []result) error {
	originals, files := map[string][]byte{}, map[string][]string{}
	changes := make([]string, len(round))
	for i, r := range round {
		if files[r.File] == nil {
			data, err := os.ReadFile(filepath.Join(t.folder, r.File))
			if err != nil {
				return err
			}
			originals[r.File], files[r.File] = data, strings.Split(string(data), "\n")
		}
		changes[i] = corrupt(files[r.File], r.Line-1, t.random)
	}
	for name, lines := range files {
		if err := os.WriteFile(filepath.Join(t.folder, name), []byte(strings.Join(lines, "\n")), 0o666); err != nil {
			return err
		}
	}
	after, err := t.check(slices.Sorted(maps.Keys(files)))
	for i, r := range round {
		now := result{Status: "skipped", Message: "it is no longer taken for an answer"}
		if at := slices.IndexFunc(after, func(other result) bool { return other.File == r.File && other.Line == r.Line }); at >= 0 {
			now = after[at]
		}
		if changes[i] == "" {
			now = result{Status: "unchanged"}
		}
		if t.counts[now.Status]++; now.Status != "failed" {
			fmt.Printf("%s:%d: %s: %s: %s\n", r.File, r.Line, now.Status, strings.TrimSpace(changes[i]), now.Message)
		}
	}
	for name, data := range originals {
		err = errors.Join(err, os.WriteFile(filepath.Join(t.folder, name), data, 0o666))
	}
	return err
}

func (t *trial) check(paths []string) ([]result, error) {
	command := exec.Command(t.evloop, append([]string{"check", "--format=json", "--"}, paths...)...)
	command.Dir = t.folder
	output, runErr := command.Output() // An answer that fails makes this an error.
	var report struct{ Checks []result }
	if err := json.Unmarshal(output, &report); err != nil {
		return nil, errors.Join(runErr, err)
	}
	return report.Checks, nil
}
