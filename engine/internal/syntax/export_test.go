package syntax

import (
	"sync/atomic"
	"testing"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
)

// CountParses counts how often goja's parser reads the file at a path, until the test ends.
func CountParses(t *testing.T, path string) *atomic.Int32 {
	var count atomic.Int32
	parseFile = func(set *file.FileSet, name string, text any, mode parser.Mode, options ...parser.Option) (*ast.Program, error) {
		if name == path {
			count.Add(1)
		}
		return parser.ParseFile(set, name, text, mode, options...)
	}
	t.Cleanup(func() { parseFile = parser.ParseFile })
	return &count
}
