//go:build unix

package shipping

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []step }
}

type step struct {
	ID, Uses, Run, Shell string
	Env                  map[string]string
	Folder               string `yaml:"working-directory"`
}

// runner stands in for GitHub's. Its cache is always empty, but its temporary folder lasts.
type runner struct {
	action
	actionPath, workspace, temp, path, mirror string
}

var expression = regexp.MustCompile(`\$\{\{ (\S+) }}`)

// use runs the action's own steps until one fails. The arguments are the names and the values of inputs.
func (r runner) use(t *testing.T, with ...string) (last result) {
	t.Helper()
	values := map[string]string{}
	for name, input := range r.Inputs {
		values["inputs."+name] = input.Default
	}
	with = append([]string{"go-mirror", r.mirror}, with...)
	for i := 0; i < len(with); i += 2 {
		values["inputs."+with[i]] = with[i+1]
	}
	expand := func(text string) string {
		return expression.ReplaceAllStringFunc(text, func(match string) string {
			value, known := values[expression.FindStringSubmatch(match)[1]]
			if !known {
				t.Fatalf("%s has no value", match)
			}
			return value
		})
	}
	for _, s := range r.Runs.Steps {
		if strings.HasPrefix(s.Uses, "actions/cache/") {
			continue
		}
		if s.Shell != "bash" || strings.Contains(s.Run, "${{") {
			t.Fatalf("a step must be bash with no expression in it: %+v", s)
		}
		outputs := filepath.Join(t.TempDir(), "outputs")
		write(t, outputs, "")
		cmd := exec.CommandContext(t.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", s.Run)
		// A step that wrote to GITHUB_PATH or GITHUB_ENV would fail, since they are not set.
		cmd.Dir, cmd.Env = filepath.Join(r.workspace, expand(s.Folder)), []string{
			"PATH=" + r.path, "GITHUB_ACTION_PATH=" + r.actionPath, "GITHUB_WORKSPACE=" + r.workspace, "GITHUB_OUTPUT=" + outputs,
			"RUNNER_TEMP=" + r.temp, "RUNNER_OS=Linux", "RUNNER_ARCH=X64",
			// The job may be building something else.
			"GOOS=plan9", "GOFLAGS=-mod=vendor", "GOROOT=/absent",
		}
		for name, value := range s.Env {
			cmd.Env = append(cmd.Env, name+"="+expand(value))
		}
		if last = finish(t, cmd); last.code != 0 {
			break
		}
		written, err := os.ReadFile(outputs)
		must(t, err)
		for line := range strings.Lines(string(written)) {
			name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
			values["steps."+s.ID+".outputs."+name] = value
		}
	}
	return last
}

// goMirror serves an archive whose go is this machine's, with its caches. Under /corrupt, the checksum is wrong.
func goMirror(t *testing.T) (address, folder string) {
	settings, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT", "GOCACHE", "GOMODCACHE").Output()
	must(t, err)
	folder, values := t.TempDir(), strings.Split(string(settings), "\n")
	write(t, filepath.Join(folder, "go/bin/go"),
		fmt.Sprintf("#!/bin/sh\nGOPROXY=off GOCACHE=%q GOMODCACHE=%q exec %q \"$@\"\n", values[1], values[2], values[0]+"/bin/go"))
	archive, err := exec.CommandContext(t.Context(), "tar", "-C", folder, "-czf", "-", "go").Output()
	must(t, err)
	known := regexp.MustCompile(`^(/corrupt)?/go1\.\d+\.\d+\.linux-amd64\.tar\.gz(\.sha256)?$`)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch parts := known.FindStringSubmatch(r.URL.Path); {
		case parts == nil:
			http.NotFound(w, r)
		case parts[2] == "":
			fmt.Fprint(w, string(archive), parts[1])
		default:
			fmt.Fprintf(w, "%x", sha256.Sum256(archive))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, filepath.Join(folder, "go/bin")
}

func TestAction(t *testing.T) {
	r := runner{actionPath: filepath.Join(checkout(t), ".github/actions/evloop"), workspace: t.TempDir(), temp: filepath.Join(t.TempDir(), "a b")}
	t.Parallel()
	must(t, os.Mkdir(r.temp, 0o755))
	text, err := os.ReadFile(filepath.Join(r.actionPath, "action.yml"))
	must(t, err)
	must(t, yaml.Unmarshal(text, &r.action))
	r.path = pathOf(t, "bash", "awk", "cat", "curl", "cut", "find", "gzip", "mktemp", "rm", "sha256sum", "sort", "tar", "tr", "xargs")
	var goFolder string
	r.mirror, goFolder = goMirror(t)

	odd := []string{"a b.js", `it's "so".js`, "$(echo >hacked).js", "`echo >hacked`.js", "; echo >hacked;.js", "-x.js", "--update", "*.js"}
	for _, name := range odd {
		write(t, filepath.Join(r.workspace, name), "console.log(1)\n// Output:\n// 1\n")
	}
	write(t, filepath.Join(r.workspace, "my docs/wrong.js"), "console.log(1)\n// Output:\n// 2\n")
	write(t, filepath.Join(r.workspace, "my docs/$(a b).js"), "const helper = () => 1")
	write(t, filepath.Join(r.workspace, "my docs/uses.js"), "console.log(helper())\n// Output:\n// 1\n")
	write(t, filepath.Join(r.workspace, "test/flaky.js"), `require('node:test')('races', (t, done) => {
		let isDue = false;
		setTimeout(() => { isDue = true });
		setImmediate(() => done(isDue && new Error('due')));
	})`)

	t.Run("a download that fails", func(t *testing.T) {
		r.use(t, "go-mirror", r.mirror+"/corrupt").expect(t, 2, "does not match its checksum")
		r.use(t, "go-mirror", r.mirror+"/absent").expect(t, 2, "cannot download go1.")
	})
	t.Run("a runner with Go downloads none", func(t *testing.T) {
		other := r
		other.path, other.temp, other.mirror = r.path+":"+goFolder, t.TempDir(), r.mirror+"/absent"
		other.use(t, "paths", odd[0]).expect(t, 0, "1 passed.")
	})
	t.Run("a runner without Go keeps only the binary", func(t *testing.T) {
		r.use(t).expect(t, 1, "::error file=my docs/wrong.js,line=2")
		if left, err := os.ReadDir(r.temp); len(left) != 1 {
			t.Errorf("got %v, %v", left, err)
		}
	})
	t.Run("inputs are data", func(t *testing.T) {
		r.use(t, "paths", strings.Join(odd, "\r\n")+"\n\n").expect(t, 0, "8 passed.")
		r.use(t, "paths", "*.js").expect(t, 0, "1 passed.")
		r.use(t, "working-directory", "my docs", "paths", "uses.js", "flags", "--strict\n--prelude=$(a b).js\n").expect(t, 0, "1 passed.")
		r.use(t, "command", "check; echo >hacked").expect(t, 2, "command must be check or test")
		if _, err := os.Stat(filepath.Join(r.workspace, "hacked")); err == nil {
			t.Error("an input was run as a command")
		}
	})
	t.Run("annotations go from the repository's root", func(t *testing.T) {
		r.use(t, "working-directory", "my docs").expect(t, 1, "::error file=my docs/wrong.js,line=2")
	})
	t.Run("test", func(t *testing.T) {
		r.use(t, "command", "test").expect(t, 1, "::error file=test/flaky.js,line=1", "races: it ")
	})
}
