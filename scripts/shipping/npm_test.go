//go:build unix

package shipping

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// project is the folder of a user who has Node and no Go. Any request to that user's registry fails the test.
type project struct {
	folder, path string
	env          []string
}

func newProject(t *testing.T) project {
	registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("the registry was asked: %s %s", r.Method, r.URL)
		http.NotFound(w, r)
	}))
	t.Cleanup(registry.Close)
	path := pathOf(t, "node", "npm", "npx", "sh")
	return project{t.TempDir(), path, []string{
		"PATH=" + path, "HOME=" + t.TempDir(), "npm_config_registry=" + registry.URL, "npm_config_update_notifier=false",
	}}
}

func (p project) shell(t *testing.T, line string) result {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
	cmd.Dir, cmd.Env = p.folder, p.env
	return finish(t, cmd)
}

func TestNpm(t *testing.T) {
	release := exec.CommandContext(t.Context(), filepath.Join(checkout(t), "scripts/release"), "v1.2.3", runtime.GOOS+"/"+runtime.GOARCH)
	t.Parallel()
	dist := t.TempDir()
	release.Env = append(os.Environ(), "EVLOOP_DIST="+dist)
	finish(t, release).expect(t, 0, "npm/evloop-1.2.3.tgz")

	p := newProject(t)
	p.env = append(p.env, "TARBALL="+filepath.Join(dist, "v1.2.3/npm/evloop-1.2.3.tgz"))
	p.shell(t, `npm install --no-audit --save-dev "$TARBALL"`).expect(t, 0)
	write(t, filepath.Join(p.folder, "quiz.js"), "setTimeout(() => console.log('timer')); setImmediate(() => console.log('immediate'))")
	binaries, _ := filepath.Glob(filepath.Join(p.folder, "node_modules/@evloop/*"))
	if len(binaries) != 1 {
		t.Fatalf("got the packages %q", binaries)
	}

	t.Run("npx runs it, and its replay command", func(t *testing.T) {
		answer := p.shell(t, "npx evloop run quiz.js")
		answer.expect(t, 0, "Race:", "Replay: npx --offline evloop run quiz.js")
		replay := regexp.MustCompile(`Replay: (.*)`).FindStringSubmatch(answer.output)[1]
		p.shell(t, replay+" --format=plain").expect(t, 0, "timer\nimmediate\n")
		elsewhere := p
		elsewhere.folder = t.TempDir()
		elsewhere.shell(t, replay).expect(t, 1, "ENOTCACHED")
	})
	t.Run("the licences go with the binary", func(t *testing.T) {
		licences, err := os.ReadFile(filepath.Join(binaries[0], "THIRD-PARTY-LICENCES.txt"))
		if !strings.Contains(string(licences), "== github.com/dop251/goja: LICENSE") {
			t.Errorf("goja's is missing: %v", err)
		}
	})
	t.Run("arguments, stdin and exit codes", func(t *testing.T) {
		p.shell(t, launcher+" --version").expect(t, 0, "v1.2.3")
		p.shell(t, `echo 'console.log(6 * 7)' | `+launcher+" run - --format=plain").expect(t, 0, "42\n")
		p.shell(t, launcher+` guess -e 'console.log("a  $b")' c`).expect(t, 1, "a  $b")
		p.shell(t, launcher+" run absent.js").expect(t, 2, "absent.js does not exist")
		p.shell(t, launcher+" run --max-steps=1 quiz.js").expect(t, 3)
	})
	t.Run("signals", func(t *testing.T) { testSignals(t, p) })
	t.Run("an unsupported platform", func(t *testing.T) {
		write(t, filepath.Join(p.folder, "aix.js"), "Object.defineProperty(process, 'platform', { value: 'aix' })")
		p.shell(t, "node -r ./aix.js "+launcher).expect(t, 2, "no binary for aix-", "only for "+filepath.Base(binaries[0]), "go install")
	})
	t.Run("a missing binary", func(t *testing.T) {
		must(t, os.RemoveAll(binaries[0]))
		p.shell(t, launcher).expect(t, 2, "@evloop/"+filepath.Base(binaries[0])+" 1.2.3", "--omit=optional")
	})
	t.Run("the lock file installs it again", func(t *testing.T) {
		p.shell(t, "npm ci --no-audit && "+launcher+" --version").expect(t, 0, "v1.2.3")
	})
}

const launcher = "node_modules/.bin/evloop"

// job is a command in a process group of its own, as a shell starts it.
type job struct {
	*exec.Cmd
	stdout io.ReadCloser
	stderr *strings.Builder
}

// start waits for the snippet's first line.
func (p project) start(t *testing.T, code string, command ...string) job {
	t.Helper()
	j := job{stderr: &strings.Builder{}}
	j.Cmd = exec.CommandContext(t.Context(), command[0], append(command[1:], "run", "--format=plain", "--max-iterations=1e15", "-e", code)...)
	j.Dir, j.Env, j.Stderr, j.SysProcAttr = p.folder, p.env, j.stderr, &syscall.SysProcAttr{Setpgid: true}
	var err error
	j.stdout, err = j.StdoutPipe()
	must(t, errors.Join(err, j.Start()))
	if line, err := bufio.NewReader(j.stdout).ReadString('\n'); line != "started\n" {
		t.Fatalf("got %q, %v", line, err)
	}
	return j
}

// expect waits until stderr closes, which proves that the binary has ended too.
func (j job) expect(t *testing.T, state, stderr string) {
	t.Helper()
	if err := j.Wait(); j.ProcessState.String() != state || j.stderr.String() != stderr {
		t.Errorf("got %v and %q, want %s and %q", err, j.stderr, state, stderr)
	}
}

func testSignals(t *testing.T, p project) {
	const (
		spin        = "console.log('started'); for (;;) Math.random()"
		flood       = "for (let i = 0; ; i++) console.log('started')"
		interrupted = "evloop: The run was interrupted.\n"
	)
	// A terminal sends Ctrl-C to the whole group, and a program sends it to the launcher alone.
	for _, sign := range []int{-1, 1} {
		j := p.start(t, spin, launcher)
		must(t, syscall.Kill(sign*j.Process.Pid, syscall.SIGINT))
		j.expect(t, "exit status 130", interrupted)
	}
	j := p.start(t, spin, filepath.Join(p.path, "npx"), "evloop")
	must(t, syscall.Kill(-j.Process.Pid, syscall.SIGINT))
	if err := j.Wait(); err == nil || j.stderr.String() != interrupted {
		t.Errorf("through npx, got %v and %q", err, j.stderr)
	}

	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		j := p.start(t, spin, launcher)
		must(t, j.Process.Signal(signal))
		j.expect(t, "signal: "+signal.String(), "")
	}

	j = p.start(t, flood, launcher)
	must(t, j.stdout.Close())
	j.expect(t, "exit status 141", "")

	// Nobody reads the rest of this write, so only a further Ctrl-C can end evloop.
	j = p.start(t, "console.log('started\\n'.repeat(1e6)); for (;;) Math.random()", launcher)
	go func() {
		for j.Process.Signal(syscall.SIGINT) == nil {
			time.Sleep(50 * time.Millisecond)
		}
	}()
	j.expect(t, "signal: interrupt", "")
}
