package skim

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
	case s.atVariables() && !s.atLoopOverUsing():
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
	case "await":
		next := s.peek()
		return next.at("using") && !next.onNewLine && s.peekSecond().isWordOnSameLine()
	}
	return s.at("var", "const")
}

// atLoopOverUsing tells "for (using of list)", where using is a variable, from "for (using of = open();;)".
func (s *skimmer) atLoopOverUsing() bool {
	return s.at("using") && s.peek().at("of") && !s.peekSecond().at("=", ":", ";", ",")
}

func (s *skimmer) variables() {
	start := s.start
	awaits := s.accept("await")
	if !s.accept("using") {
		s.next()
	} else {
		s.Usings = append(s.Usings, Using{Span{start, s.previousEnd}, awaits, s.start})
	}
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
