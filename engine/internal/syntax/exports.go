package syntax

import (
	"slices"
	"sort"

	"github.com/dop251/goja/ast"
)

// bindExports completes the clauses once the declarations behind "export" are parsed,
// and finds a module's early errors.
func (p *clausePatcher) bindExports() *fault {
	tree, body := p.tree, p.tree.Wrapper.Body.List
	for _, clause := range p.clauses {
		next := sort.Search(len(body), func(i int) bool { return int(body[i].Idx0())-1 > clause.offset })
		if next > 0 && isInside(body[next-1], clause.offset) {
			return &fault{offset: clause.offset, message: "import and export are allowed only at the top level", certain: true}
		}
		if clause.kind == wholeClause {
			continue
		}
		if next == len(body) || len(BoundNames(body[next])) == 0 || tree.IsUsing(body[next]) {
			return &fault{offset: clause.offset, message: "Unexpected token 'export'", certain: true}
		}
		for _, name := range BoundNames(body[next]) {
			export := Export{As: name.Name.String(), offset: clause.offset}
			if clause.kind == exportsDefault {
				export.As = "default"
				if name.Name == defaultStandIn {
					name.Name = "default"
				}
			}
			export.Local = name.Name.String()
			tree.Exports = append(tree.Exports, export)
		}
	}
	return p.checkNames()
}

func isInside(statement ast.Statement, offset int) bool {
	return int(statement.Idx0())-1 < offset && offset < int(statement.Idx1())-1
}

func (p *clausePatcher) checkNames() *fault {
	tree := p.tree
	if name := tree.redeclaredFunction(); name != nil {
		return &fault{offset: int(name.Idx) - 1, message: "Identifier '" + name.Name.String() + "' has already been declared", certain: true}
	}
	declared := map[string]bool{}
	for _, name := range tree.TopLevelNames() {
		declared[name] = true
	}
	imported := map[string]Import{}
	for _, entry := range tree.Imports {
		if declared[entry.As] {
			return &fault{offset: entry.offset, message: "Identifier '" + entry.As + "' has already been declared", certain: true}
		}
		declared[entry.As], imported[entry.As] = true, entry
	}
	exported := map[string]bool{}
	for _, entry := range tree.Reexports {
		if exported[entry.As] {
			return duplicateExport(entry.As, entry.offset)
		}
		exported[entry.As] = true
	}
	var locals []Export
	for _, export := range tree.Exports {
		source, isImport := imported[export.Local]
		switch {
		case exported[export.As]:
			return duplicateExport(export.As, export.offset)
		case !declared[export.Local]:
			return &fault{offset: export.offset, message: "Export '" + export.Local + "' is not defined in module", certain: true}
		case isImport:
			source.As = export.As
			tree.Reexports = append(tree.Reexports, source)
		default:
			locals = append(locals, export)
		}
		exported[export.As] = true
	}
	tree.Exports = locals
	return nil
}

func duplicateExport(name string, offset int) *fault {
	return &fault{offset: offset, message: "Duplicate export of '" + name + "'", certain: true}
}

// redeclaredFunction finds a second declaration of a function's name, which a module forbids and its wrapper allows.
func (t *Tree) redeclaredFunction() *ast.Identifier {
	functions := map[string]*ast.Identifier{}
	for _, statement := range t.Wrapper.Body.List {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok && t.Goal == Module {
			functions[declaration.Function.Name.Name.String()] = declaration.Function.Name
		}
	}
	for _, name := range t.TopLevelIdentifiers() {
		if function := functions[name.Name.String()]; function != nil && function != name {
			return slices.MaxFunc([]*ast.Identifier{function, name}, func(a, b *ast.Identifier) int { return int(a.Idx - b.Idx) })
		}
	}
	return nil
}

// TopLevelIdentifiers lists the declarations of variables in the code of a Function or Module.
func (t *Tree) TopLevelIdentifiers() (identifiers []*ast.Identifier) {
	for _, statement := range t.Wrapper.Body.List {
		identifiers = append(identifiers, BoundNames(statement)...)
	}
	for _, declaration := range t.Wrapper.DeclarationList {
		identifiers = append(identifiers, BindingNames(declaration.List)...)
	}
	return identifiers
}

// TopLevelNames lists the names of TopLevelIdentifiers, each once.
func (t *Tree) TopLevelNames() (names []string) {
	for _, name := range t.TopLevelIdentifiers() {
		names = append(names, name.Name.String())
	}
	slices.Sort(names)
	return slices.Compact(names)
}
