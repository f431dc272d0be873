package site

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"evloop/cmd/evloop/internal/browsertest"
)

var builtSite = flag.String("site", "", "test this site, which scripts/playground has built")

// scratch lasts for all tests, and holds the site and the command.
var scratch string

func TestMain(m *testing.M) {
	flag.Parse()
	var err error
	if scratch, err = os.MkdirTemp("", "evloop-site"); err == nil {
		scratch, err = filepath.EvalSymlinks(scratch)
	}
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var buildOnce = sync.OnceValue(func() error { return Build(context.Background(), filepath.Join(scratch, "site")) })

// siteFolder skips the test unless it is asked for, since the build needs npm and its registry.
func siteFolder(t testing.TB) string {
	if *builtSite != "" {
		return *builtSite
	}
	if os.Getenv("EVLOOP_NEED_PLAYGROUND") == "" {
		t.Skip("the playground is built and tested only with EVLOOP_NEED_PLAYGROUND=1, which needs npm")
	}
	check(t, buildOnce())
	return filepath.Join(scratch, "site")
}

var commandOnce = sync.OnceValues(func() (string, error) {
	if _, err := output(context.Background(), nil, "go", "build", "-o", scratch, "evloop/cmd/evloop"); err != nil {
		return "", err
	}
	return exec.LookPath(filepath.Join(scratch, "evloop"))
})

// server is the plainest of static hosts: it compresses nothing, and has the site under a path.
type server struct {
	url, folder string

	mu sync.Mutex
	// served lists the names that were asked for. withheld is one that is not found.
	served   []string
	withheld string
}

// blankPage has the site's origin, and so its storage.
const blankPage = "blank.html"

func serve(t testing.TB) *server {
	const prefix = "/some/path"
	s := &server{folder: siteFolder(t)}
	files := http.StripPrefix(prefix, http.FileServer(http.Dir(s.folder)))
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.Replace(path.Base(r.URL.Path), path.Base(prefix), "index.html", 1)
		if !strings.HasPrefix(r.URL.Path, prefix+"/") {
			t.Errorf("the page asked for %s, which is outside its folder", r.URL)
		}
		s.mu.Lock()
		isWithheld := name == s.withheld
		s.served = append(s.served, name)
		s.mu.Unlock()
		if name == blankPage {
			fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,">`)
			return
		}
		if isWithheld {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(listener.Close)
	s.url = listener.URL + prefix + "/"
	return s
}

func (s *server) withhold(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.withheld = name
}

// takeServed returns the names since the last call, each once.
func (s *server) takeServed() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	names := slices.Compact(slices.Sorted(slices.Values(s.served)))
	s.served = nil
	return names
}

func inEachBrowser(t *testing.T, test func(*testing.T, browsertest.Page, *server)) {
	siteFolder(t)
	for name, start := range browsertest.Browsers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := serve(t)
			test(t, start(t), s)
		})
	}
}

func TestTheSiteHasItsLicences(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(siteFolder(t), "licences.txt"))
	check(t, err)
	for _, name := range []string{"Go", "github.com/dop251/goja", "github.com/evanw/esbuild", "@codemirror/view", "style-mod"} {
		if !strings.Contains(string(text), fmt.Sprintf("==== %s ====", name)) {
			t.Errorf("there is no licence of %s", name)
		}
	}
}
