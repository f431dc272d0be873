package syntax

import (
	"strings"

	"github.com/dop251/goja/file"
)

// Clauses are a module's import and export declarations.
type Clauses struct {
	// Requests are in source order; Import and Export refer to them by index.
	Requests []Request
	Imports  []Import
	// Exports are of local variables, and Reexports of what other modules export.
	Exports   []Export
	Reexports []Import
	// Stars are the requests of "export * from".
	Stars []int
}

// Request is a module that another one names.
type Request struct {
	Specifier string
	// Type is the "type" import attribute.
	Type string
}

// Import makes the export Name of a requested module known as As.
type Import struct {
	Request  int
	Name, As string
	// Namespace is set for "* as", which has no Name.
	Namespace bool
	offset    int
}

// Export makes the variable Local known as As.
type Export struct {
	Local, As string
	offset    int
}

// The stand-ins must be no longer than the keywords that they overwrite.
const (
	importStandIn  = "$mport"
	defaultStandIn = "$dflt"
)

type clauseKind int

const (
	wholeClause clauseKind = iota
	exportsDeclaration
	exportsDefault
)

type clausePatcher struct {
	tree    *Tree
	text    []byte
	clauses []patchedClause
}

type patchedClause struct {
	offset int
	kind   clauseKind
}

// patchAt overwrites the clause whose keyword is at offset.
func (p *clausePatcher) patchAt(offset int) *fault {
	s := newScanner(p.text, offset)
	keyword := s.advance()
	switch {
	case keyword == "import" && (s.token == "(" || s.token == "." && p.tree.Goal == Module):
		copy(p.text[offset:], importStandIn)
		p.tree.ImportKeywords[file.Idx(offset+1)] = true
		return nil
	case p.tree.Goal != Module:
		return outsideModule(offset, keyword, s.token)
	}
	replacement, kind := "", wholeClause
	if keyword == "import" {
		p.readImport(s)
	} else {
		replacement, kind = p.readExport(s)
	}
	if s.problem != nil {
		return s.problem
	}
	copy(p.text[offset:], strings.Repeat(" ", s.previousEnd-offset))
	copy(p.text[offset:], ";"+replacement)
	p.clauses = append(p.clauses, patchedClause{offset, kind})
	return nil
}

func outsideModule(offset int, keyword, next string) *fault {
	message := "Cannot use import statement outside a module"
	if keyword == "export" {
		message = "Unexpected token 'export'"
	} else if next == "." {
		message = "Cannot use 'import.meta' outside a module"
	}
	return &fault{offset: offset, message: message, certain: true, moduleSyntax: true}
}

func (p *clausePatcher) readImport(s *scanner) {
	if s.atString() {
		p.readRequest(s)
		return
	}
	var imports []Import
	more := true
	if s.atIdentifier() {
		imports = append(imports, Import{Name: "default", offset: s.start, As: s.binding()})
		more = s.accept(",")
	}
	if more && s.accept("*") {
		s.expect("as")
		imports = append(imports, Import{Namespace: true, offset: s.start, As: s.binding()})
	} else if more {
		imports = append(imports, readNames(s, (*scanner).binding)...)
	}
	s.expect("from")
	p.tree.Imports = append(p.tree.Imports, from(p.readRequest(s), imports)...)
}

// readNames reads a list in braces, and with readAs the name by which each item becomes known.
func readNames(s *scanner, readAs func(*scanner) string) (names []Import) {
	s.braces(func() {
		start := *s
		entry := Import{offset: start.start, Name: s.name()}
		if s.problem == nil && !s.accept("as") {
			*s = start
		}
		entry.As = readAs(s)
		names = append(names, entry)
	})
	return names
}

func from(request int, imports []Import) []Import {
	for i := range imports {
		imports[i].Request = request
	}
	return imports
}

func (p *clausePatcher) readRequest(s *scanner) int {
	request := Request{Specifier: s.stringValue()}
	if s.accept("with") {
		seen := map[string]bool{}
		s.braces(func() {
			start := s.start
			key := s.name()
			if seen[key] && s.problem == nil {
				s.problem = &fault{offset: start, message: "Import attributes have the key '" + key + "' twice", certain: true}
			}
			seen[key] = true
			s.expect(":")
			if value := s.stringValue(); key == "type" {
				request.Type = value
			}
		})
	}
	s.endStatement()
	p.tree.Requests = append(p.tree.Requests, request)
	return len(p.tree.Requests) - 1
}

func (p *clausePatcher) readExport(s *scanner) (replacement string, kind clauseKind) {
	tree := p.tree
	switch {
	case s.accept("default"):
		return readDefault(s), exportsDefault
	case s.accept("*"):
		if s.accept("as") {
			entry := Import{Namespace: true, offset: s.start, As: s.name()}
			s.expect("from")
			tree.Reexports = append(tree.Reexports, from(p.readRequest(s), []Import{entry})...)
		} else {
			s.expect("from")
			tree.Stars = append(tree.Stars, p.readRequest(s))
		}
	case s.token == "{":
		names := readNames(s, (*scanner).name)
		if s.accept("from") {
			tree.Reexports = append(tree.Reexports, from(p.readRequest(s), names)...)
			break
		}
		s.endStatement()
		for _, name := range names {
			if local := newScanner(p.text, name.offset); local.atString() && s.problem == nil {
				s.problem = &fault{offset: name.offset, message: "A string can be exported only from another module", certain: true}
			}
			tree.Exports = append(tree.Exports, Export{Local: name.Name, As: name.As, offset: name.offset})
		}
	default:
		return "", exportsDeclaration
	}
	return "", wholeClause
}

// readDefault turns what follows "export default" into a declaration, naming it if it has no name.
func readDefault(s *scanner) (replacement string) {
	head := *s
	keyword := ""
	if head.accept("async") {
		keyword = "async "
	}
	switch {
	case head.accept("function"):
		if keyword += "function"; head.accept("*") {
			keyword += "*"
		}
	case keyword == "" && head.accept("class"):
		keyword = "class"
	default:
		return "const " + defaultStandIn + "="
	}
	if head.atIdentifier() && head.token != "extends" {
		return ""
	}
	*s = head
	return keyword + " " + defaultStandIn
}
