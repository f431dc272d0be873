package skim

import "strings"

// statement reports whether it was only about types, and is blanked as a whole.
func (s *skimmer) statement() (erased bool) {
	start, previousEnd := s.start, s.previousEnd
	if erased = s.declarationOrCode(); erased {
		s.blankFrom(start)
		if previousEnd > 0 && s.code[previousEnd-1] != ';' && s.couldContinue() {
			s.write(start, ';')
		}
	}
	return erased
}

// couldContinue reports whether the next token would go on with an expression before it, once a type between them is gone.
func (s *skimmer) couldContinue() bool {
	return s.at("(", "[", "`", "+", "-", "/", "/=")
}

// substatement is the body of a loop or the like, which must not vanish.
func (s *skimmer) substatement() {
	if start := s.start; s.statement() {
		s.write(start, ';')
	}
}

func (s *skimmer) declarationOrCode() (onlyTypes bool) {
	if s.typed {
		if onlyTypes, found := s.declarations.typeScriptDeclaration(); found {
			return onlyTypes
		}
	}
	switch {
	case s.atFunction():
		return !s.function()
	case s.at("class"):
		s.class()
	case s.at("export"):
		return s.declarations.exportDeclaration()
	case s.at("import") && !s.peek().at("(", "."):
		return s.declarations.importDeclaration()
	case s.atVariables():
		s.variables()
		s.endStatement()
	case !s.compoundStatement():
		s.simpleStatement()
	}
	return false
}

func (s *skimmer) compoundStatement() (found bool) {
	switch {
	case s.at("{"):
		s.block()
	case s.accept("if"):
		s.parentheses()
		if s.substatement(); s.accept("else") {
			s.substatement()
		}
	case s.accept("while", "with", "switch"):
		s.parentheses()
		s.substatement()
	case s.accept("do"):
		s.substatement()
		s.expect("while")
		s.parentheses()
		s.accept(";")
	case s.accept("for"):
		s.loopHead()
		s.substatement()
	case s.accept("try"):
		for s.block(); s.accept("catch", "finally"); s.block() {
			if s.at("(") {
				s.parentheses()
			}
		}
	case s.accept("case"):
		s.sequence()
		s.expect(":")
	case s.kind == word && s.peek().at(":"):
		s.next()
		s.next()
	default:
		return false
	}
	return true
}

func (s *skimmer) simpleStatement() {
	if s.accept(";") {
		return
	}
	if !s.accept("return", "throw", "break", "continue", "debugger") || !s.onNewLine && s.startsExpression() {
		s.sequence()
	}
	s.endStatement()
}

func (s *skimmer) endStatement() {
	s.require(s.accept(";") || s.onNewLine || s.at("}") || s.kind == endOfCode)
}

func (s *skimmer) block() (onlyTypes bool) {
	s.expect("{")
	for onlyTypes = true; !s.accept("}"); {
		onlyTypes = s.statement() && onlyTypes
	}
	return onlyTypes
}

func (s *skimmer) loopHead() {
	s.accept("await")
	s.expect("(")
	switch {
	case s.atVariables():
		s.variables()
	case s.attempt(func() bool { return s.unary() && s.at("in", "of") }):
		s.CallTargets = append(s.CallTargets, CallTarget{End: s.previousEnd})
	case !s.at(";"):
		s.sequence()
	}
	for s.accept(";", "in", "of") {
		if !s.at(";", ")") {
			s.sequence()
		}
	}
	s.expect(")")
}

func (s *skimmer) atVariables() bool {
	switch s.token {
	case "let":
		next := s.peek()
		return next.at("[", "{") || next.kind == word && !next.at("in", "instanceof")
	case "using":
		return s.peek().isWordOnSameLine()
	}
	return s.at("var", "const")
}

func (s *skimmer) variables() {
	s.next()
	for more := true; more; more = s.accept(",") {
		s.primary()
		if s.typed && s.at("!") && !s.onNewLine {
			s.blankToken()
		}
		if s.types.annotation(); s.accept("=") {
			s.expression()
		}
	}
}

func (d *declarationSkimmer) keyword() {
	d.Keywords = append(d.Keywords, d.start)
	d.next()
}

func (d *declarationSkimmer) importDeclaration() (onlyTypes bool) {
	d.keyword()
	if d.typed && d.at("type") {
		onlyTypes = d.attempt(func() bool {
			d.next()
			return !d.at(",", "=") && (!d.at("from") || d.peek().kind != literal)
		})
	}
	if d.kind == word {
		d.next()
		if d.typed && d.accept("=") {
			if !onlyTypes {
				d.needTransform("import =")
			}
			d.grammar.simpleStatement()
			return onlyTypes
		}
		d.accept(",")
	}
	d.clause()
	return onlyTypes
}

func (d *declarationSkimmer) exportDeclaration() (onlyTypes bool) {
	d.keyword()
	switch {
	case d.typed && d.at("type") && d.peek().at("{", "*"):
		d.next()
		d.clause()
		return true
	case d.at("{", "*"):
		d.clause()
	case d.typed && d.accept("="):
		d.needTransform("export =")
		d.grammar.simpleStatement()
	case d.accept("default") && !d.grammar.atFunction() && !d.at("class", "abstract", "interface"):
		d.grammar.simpleStatement()
	default:
		return d.grammar.declarationOrCode()
	}
	return false
}

// clause reads the names, the module and the attributes of an import or export.
func (d *declarationSkimmer) clause() {
	hasModule := true
	if d.accept("*") && d.accept("as") {
		d.name()
	} else if d.accept("{") {
		for !d.accept("}") {
			d.specifier()
		}
		hasModule = d.at("from")
	}
	if hasModule {
		d.accept("from")
		if d.name(); d.at("with", "assert") && d.peek().at("{") {
			d.next()
			d.grammar.primary()
		}
	}
	d.grammar.endStatement()
}

// specifier tells "type a" and "type a as b" from "type" and "type as b" by the number of words.
func (d *declarationSkimmer) specifier() {
	start, first, words := d.start, d.token, 0
	for ; !d.at("}") && !d.accept(","); words++ {
		d.name()
	}
	if d.typed && first == "type" && words%2 == 0 {
		d.blankFrom(start)
	}
}

// typeScriptDeclaration reads one if it is there.
func (d *declarationSkimmer) typeScriptDeclaration() (onlyTypes, found bool) {
	if !d.at("type", "interface", "declare", "abstract", "namespace", "module", "enum", "const") {
		return false, false
	}
	switch next := d.peek(); {
	case !next.isWordOnSameLine(), d.at("const") && !next.at("enum"), d.at("abstract") && !next.at("class"):
		return false, false
	case d.accept("type"):
		d.name()
		d.grammar.types.typeParameters()
		d.expect("=")
		d.grammar.types.anyType()
		d.grammar.endStatement()
	case d.at("interface"):
		d.headAndBraces()
	case d.accept("declare"):
		d.ambientDeclaration()
	case d.at("abstract"):
		d.blankToken()
		d.grammar.class()
		return false, true
	case d.accept("namespace", "module"):
		for d.name(); d.accept("."); {
			d.name()
		}
		if !d.grammar.block() {
			d.needTransform("a namespace with code")
			return false, true
		}
	default:
		d.needTransform("an enum")
		d.accept("const")
		d.next()
		d.name()
		d.grammar.primary()
		return false, true
	}
	return true, true
}

func (d *declarationSkimmer) ambientDeclaration() {
	if d.at("global", "module", "namespace") {
		d.headAndBraces()
		return
	}
	transform := d.transform
	d.grammar.declarationOrCode()
	d.transform = transform
}

// headAndBraces passes over a declaration that holds no code. That of a module may have no braces.
func (d *declarationSkimmer) headAndBraces() {
	for !d.at("{") {
		isQuoted := strings.ContainsAny(d.token, `"'`)
		if d.at("<") {
			d.grammar.types.typeParameters()
		} else if !d.accept(".", ",") {
			d.name()
		}
		if isQuoted && !d.at("{") {
			d.grammar.endStatement()
			return
		}
	}
	d.grammar.types.balanced()
}
