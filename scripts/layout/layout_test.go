// Package layout tests what the linters cannot: that no type grows into a large object.
package layout

import (
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const mostMethods = 60

// Methods that a type gets by embedding count too, unless they are another module's, such as goja's.
func TestNoTypeHasTooManyMethods(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes | packages.NeedSyntax}, "evloop/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the module does not load:", err)
	}
	largest := 0
	for _, each := range loaded {
		for _, name := range each.Types.Scope().Names() {
			declared, ok := each.Types.Scope().Lookup(name).(*types.TypeName)
			if !ok {
				continue
			}
			count := 0
			for method := range types.NewMethodSet(types.NewPointer(declared.Type())).Methods() {
				if from := method.Obj().Pkg(); from != nil && strings.HasPrefix(from.Path(), "evloop/") {
					count++
				}
			}
			if largest = max(largest, count); count > mostMethods {
				t.Errorf("%s.%s has %d methods: split it by its jobs", each.PkgPath, name, count)
			} else if count > mostMethods/2 {
				t.Logf("%s.%s has %d methods", each.PkgPath, name, count)
			}
		}
	}
	if largest == 0 {
		t.Error("no method was found")
	}
}
