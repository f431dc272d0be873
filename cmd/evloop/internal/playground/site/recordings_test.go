package site

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"evloop/cmd/evloop/internal/browsertest"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/playground"
)

var (
	sampleSize = flag.Int("cases", 20, "how many recorded cases to compare, or 0 for all")
	sampleSeed = flag.Uint64("seed", 1, "chooses the cases, and one recorded host for each")
	everyHost  = flag.Bool("every-host", false, "compare a case on each host that it was recorded on")
)

// question is one command on one file, which is alone in its folder.
type question struct {
	name    string
	request playground.Request
	text    string
	folder  string
	// command gives its stdout, or else its stderr. Both browsers are held to one run of it.
	command func() (stdout, stderr []byte)
}

// patient keeps a slow machine from deciding an answer.
const patient = "--timeout=10m"

func newQuestion(t *testing.T, name string, request playground.Request, text string) question {
	binary, err := commandOnce()
	check(t, err)
	folder, err := os.MkdirTemp(scratch, "case") //nolint:usetesting // Its path must be real, and short.
	check(t, err)
	check(t, os.WriteFile(filepath.Join(folder, request.File), []byte(text), 0o644))
	request.AsJSON, request.Flags = true, append(request.Flags, patient)
	args := slices.Concat([]string{request.Kind, request.File, "--format=json"}, request.Flags)
	if request.Kind == "why" {
		args = append(args, request.Lines[:]...)
	}
	return question{name, request, text, folder, sync.OnceValues(func() ([]byte, []byte) {
		var stderr bytes.Buffer
		command := exec.Command(binary, args...)
		command.Dir, command.Stderr = folder, &stderr
		stdout, _ := command.Output() // A refusal has its JSON too.
		return stdout, stderr.Bytes()
	})}
}

// putTo holds the page's answer to the command's.
func (q question) putTo(t *testing.T, page browsertest.Page) {
	reply := browsertest.Evaluate[playground.Reply](page.For(t), fmt.Sprintf("window.engine.ask(%s, { folder: %s, files: %s })",
		browsertest.Literal(q.request), browsertest.Literal(filepath.ToSlash(q.folder)), browsertest.Literal(map[string]string{q.request.File: q.text})))
	stdout, stderr := q.command()
	switch {
	case len(stdout) == 0 && reply.Problem != nil && strings.Contains(string(stderr), reply.Problem.Message):
		t.Log("both reject it:", reply.Problem.Message)
	case len(stdout) == 0 || reply.Problem != nil:
		t.Errorf("the playground says %+v, and the command %q", reply.Problem, stderr)
	default:
		var want, got any
		check(t, json.Unmarshal(stdout, &want))
		check(t, json.Unmarshal(reply.JSON, &got))
		if diff := gocmp.Diff(want, got); diff != "" {
			t.Errorf("-command +playground:\n%.3000s", diff)
		}
	}
}

func putToEachBrowser(t *testing.T, questions []question) {
	inEachBrowser(t, func(t *testing.T, page browsertest.Page, s *server) {
		page.Open(s.url)
		for _, q := range questions {
			t.Run(q.name, func(t *testing.T) { q.putTo(t, page) })
		}
	})
}

const (
	testdata        = "../../../../../testdata"
	recordingSuffix = ".observed.json"
)

// singleFiles lists the recorded cases that have no folder of supporting files.
func singleFiles(t *testing.T) (files []string) {
	recordings, err := fs.Glob(os.DirFS(testdata), "*/*/*"+recordingSuffix)
	check(t, err)
	inFolders, err := fs.Glob(os.DirFS(testdata), "*/*/*/*"+recordingSuffix)
	check(t, err)
	for _, recording := range inFolders {
		if beside, err := os.ReadDir(filepath.Join(testdata, filepath.Dir(recording))); err == nil && len(beside) == 2 {
			recordings = append(recordings, recording)
		}
	}
	for _, recording := range recordings {
		for _, extension := range input.Extensions {
			file := strings.TrimSuffix(recording, recordingSuffix) + extension
			if _, err := os.Stat(filepath.Join(testdata, file)); err == nil {
				files = append(files, file)
			}
		}
	}
	return files
}

// brief keeps a sample quick, whichever cases it has. Both sides must then stop at the same place.
var brief = []string{"--max-iterations=200000", "--max-steps=20000", "--max-schedules=5"}

// laborious matches the cases whose point is long work, much of it beyond those limits. A sample leaves them out.
var laborious = regexp.MustCompile(`/heavy/|/races/work-`)

func TestRecordedCases(t *testing.T) {
	siteFolder(t)
	files, random := singleFiles(t), rand.New(rand.NewPCG(*sampleSeed, 0))
	if *sampleSize > 0 {
		files = slices.DeleteFunc(files, laborious.MatchString)
	}
	random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	var questions []question
	for _, file := range files[:min(cmp.Or(*sampleSize, len(files)), len(files))] {
		text, err := os.ReadFile(filepath.Join(testdata, file))
		check(t, err)
		data, err := os.ReadFile(filepath.Join(testdata, strings.TrimSuffix(file, filepath.Ext(file))+recordingSuffix))
		check(t, err)
		var recording map[string]struct{}
		check(t, json.Unmarshal(data, &recording))
		hosts := slices.Sorted(maps.Keys(recording))
		if chosen := random.IntN(len(hosts)); !*everyHost {
			hosts = hosts[chosen : chosen+1]
		}
		for _, host := range hosts {
			request := playground.Request{Kind: "run", File: filepath.Base(file), Flags: []string{"--host=" + host}}
			if *sampleSize > 0 {
				request.Flags = append(request.Flags, brief...)
			}
			questions = append(questions, newQuestion(t, file+"/"+host, request, string(text)))
		}
	}
	if len(questions) == 0 {
		t.Fatal("there is no case")
	}
	putToEachBrowser(t, questions)
}
