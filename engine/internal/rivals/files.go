package rivals

import (
	"path"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

// fileUse says which argument of a function of fs is the path that it uses.
type fileUse struct {
	argument int
	writes   bool
}

var fileUses = map[string]fileUse{
	"access": {}, "exists": {}, "readFile": {}, "stat": {},
	"appendFile": {0, true}, "mkdir": {0, true}, "rm": {0, true}, "unlink": {0, true}, "writeFile": {0, true},
	"copyFile": {1, true}, "rename": {1, true},
}

// noteFile counts a use of a file at its call, which is when the user's code decides on it.
func (w *watcher) noteFile(in *gojax.Watched, function string, arguments []goja.Value) {
	use, isKnown := fileUses[strings.TrimSuffix(function, "Sync")]
	if !isKnown || len(arguments) <= use.argument || !goja.IsString(arguments[use.argument]) {
		return
	}
	file := arguments[use.argument].String()
	at := &site{in.Site, "the file " + path.Base(file), w.siteOf(in).place}
	w.note(&access{site: at, reads: !use.writes, writes: use.writes}, location{key: file})
}
