package loader

import (
	"slices"
	"testing"
)

func TestScanExports(t *testing.T) {
	for _, test := range []struct {
		text             string
		names, reexports []string
	}{
		{text: "exports.a = 1; module.exports['b'] = 2; other.exports.c = 3", names: []string{"a", "b"}},
		{text: "x = `exports.a = 1`; /* exports.b = 1 */ y = 4 / 2; exports.c = 1 / 2", names: []string{"c"}},
		{text: "module.exports = { a, b: 1, c }", names: []string{"a"}},
		{text: "module.exports = { ...require('./x'), ...rest, a }", names: []string{"a"}, reexports: []string{"./x"}},
		{text: "module.exports = require('./x'); module.exports = require('./y')", reexports: []string{"./y"}},
		{text: "tslib.__exportStar(require('./x'), exports)", reexports: []string{"./x"}},
		{text: "exports.a = 1; Object.defineProperty(exports, 'a', { get() { return f() } })"},
		{text: "'\xff /* exports.", names: nil},
	} {
		names, reexports := scanExports(test.text)
		if !slices.Equal(names, test.names) || !slices.Equal(reexports, test.reexports) {
			t.Errorf("%q exports %q and passes on %q, want %q and %q", test.text, names, reexports, test.names, test.reexports)
		}
	}
}
