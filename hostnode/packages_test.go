package hostnode

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"evloop/engine"
)

func TestAPackageThatMayBeAboveTheRootIsNotCalledAbsent(t *testing.T) {
	host, err := New(CommonJS, DefaultVersion)
	if err != nil {
		t.Fatal(err)
	}
	for _, above := range []string{"node_modules/wanted/index.js", "package.json"} {
		outer := t.TempDir()
		root, file := filepath.Join(outer, "root"), filepath.Join(outer, filepath.FromSlash(above))
		if err := errors.Join(os.Mkdir(root, 0o755), os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte("{}"), 0o644)); err != nil {
			t.Fatal(err)
		}
		for _, load := range []string{"require", "require.resolve", "import"} {
			entry := engine.Source{Path: filepath.ToSlash(root) + "/main.js", Text: "try { " + load + "('wanted') } catch {}"}
			result, err := engine.Run(host, engine.Config{Entry: entry, Root: root}, func(engine.Event) {})
			if err != nil || result.Status != engine.Refused || !strings.Contains(result.Cause, "--root") {
				t.Errorf("%s with %s above: ended %s with %q, %v", load, above, result.Status, result.Cause, err)
			}
		}
	}
}
