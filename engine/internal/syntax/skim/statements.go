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
		if onlyTypes, found := s.typeScriptDeclaration(); found {
			return onlyTypes
		}
	}
	switch {
	case s.atFunction():
		return !s.function()
	case s.at("class"):
		s.class()
	case s.at("export"):
		return s.exportDeclaration()
	case s.at("import") && !s.peek().at("(", "."):
		return s.importDeclaration()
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
		if s.annotation(); s.accept("=") {
			s.expression()
		}
	}
}

func (s *skimmer) keyword() {
	s.Keywords = append(s.Keywords, s.start)
	s.next()
}

func (s *skimmer) importDeclaration() (onlyTypes bool) {
	s.keyword()
	if s.typed && s.at("type") {
		onlyTypes = s.attempt(func() bool {
			s.next()
			return !s.at(",", "=") && (!s.at("from") || s.peek().kind != literal)
		})
	}
	if s.kind == word {
		s.next()
		if s.typed && s.accept("=") {
			if !onlyTypes {
				s.needTransform("import =")
			}
			s.simpleStatement()
			return onlyTypes
		}
		s.accept(",")
	}
	s.clause()
	return onlyTypes
}

func (s *skimmer) exportDeclaration() (onlyTypes bool) {
	s.keyword()
	switch {
	case s.typed && s.at("type") && s.peek().at("{", "*"):
		s.next()
		s.clause()
		return true
	case s.at("{", "*"):
		s.clause()
	case s.typed && s.accept("="):
		s.needTransform("export =")
		s.simpleStatement()
	case s.accept("default") && !s.atFunction() && !s.at("class", "abstract", "interface"):
		s.simpleStatement()
	default:
		return s.declarationOrCode()
	}
	return false
}

// clause reads the names, the module and the attributes of an import or export.
func (s *skimmer) clause() {
	hasModule := true
	if s.accept("*") && s.accept("as") {
		s.name()
	} else if s.accept("{") {
		for !s.accept("}") {
			s.specifier()
		}
		hasModule = s.at("from")
	}
	if hasModule {
		s.accept("from")
		if s.name(); s.at("with", "assert") && s.peek().at("{") {
			s.next()
			s.primary()
		}
	}
	s.endStatement()
}

// specifier tells "type a" and "type a as b" from "type" and "type as b" by the number of words.
func (s *skimmer) specifier() {
	start, first, words := s.start, s.token, 0
	for ; !s.at("}") && !s.accept(","); words++ {
		s.name()
	}
	if s.typed && first == "type" && words%2 == 0 {
		s.blankFrom(start)
	}
}

// typeScriptDeclaration reads one if it is there.
func (s *skimmer) typeScriptDeclaration() (onlyTypes, found bool) {
	if !s.at("type", "interface", "declare", "abstract", "namespace", "module", "enum", "const") {
		return false, false
	}
	switch next := s.peek(); {
	case !next.isWordOnSameLine(), s.at("const") && !next.at("enum"), s.at("abstract") && !next.at("class"):
		return false, false
	case s.accept("type"):
		s.name()
		s.typeParameters()
		s.expect("=")
		s.anyType()
		s.endStatement()
	case s.at("interface"):
		s.headAndBraces()
	case s.accept("declare"):
		s.ambientDeclaration()
	case s.at("abstract"):
		s.blankToken()
		s.class()
		return false, true
	case s.accept("namespace", "module"):
		for s.name(); s.accept("."); {
			s.name()
		}
		if !s.block() {
			s.needTransform("a namespace with code")
			return false, true
		}
	default:
		s.needTransform("an enum")
		s.accept("const")
		s.next()
		s.name()
		s.primary()
		return false, true
	}
	return true, true
}

func (s *skimmer) ambientDeclaration() {
	if s.at("global", "module", "namespace") {
		s.headAndBraces()
		return
	}
	transform := s.transform
	s.declarationOrCode()
	s.transform = transform
}

// headAndBraces passes over a declaration that holds no code. That of a module may have no braces.
func (s *skimmer) headAndBraces() {
	for !s.at("{") {
		isQuoted := strings.ContainsAny(s.token, `"'`)
		if s.at("<") {
			s.typeParameters()
		} else if !s.accept(".", ",") {
			s.name()
		}
		if isQuoted && !s.at("{") {
			s.endStatement()
			return
		}
	}
	s.balanced()
}
