package skim

func (s *skimmer) atFunction() bool {
	return s.at("function") || s.at("async") && s.peek().at("function") && !s.peek().onNewLine
}

func (s *skimmer) function() (hasBody bool) {
	s.accept("async")
	s.next()
	if s.accept("*"); s.kind == word {
		s.next()
	}
	return s.signatureAndBody()
}

// signatureAndBody finds no body in an overload, or in an abstract or ambient declaration.
func (s *skimmer) signatureAndBody() (hasBody bool) {
	s.types.typeParameters()
	s.parentheses()
	if s.types.annotation(); s.typed && !s.at("{") {
		s.endStatement()
		return false
	}
	s.block()
	return true
}

func (s *skimmer) class() {
	if s.next(); s.kind == word && !s.at("extends", "implements") {
		s.next()
	}
	if s.types.typeParameters(); s.accept("extends") {
		s.chain()
		s.types.typeParameters()
	}
	if start := s.start; s.typed && s.accept("implements") {
		for s.types.anyType(); s.accept(","); {
			s.types.anyType()
		}
		s.blankFrom(start)
	}
	s.expect("{")
	for !s.accept("}") {
		if start, isSeparated := s.start, s.code[s.previousStart] == ';'; !s.accept(";") && s.member() {
			s.blankFrom(start)
			// Without it, "a = 1" before this member and "[b]() {}" behind it would be one.
			if !isSeparated && s.at("[", "*", "in", "instanceof") {
				s.write(start, ';')
			}
		}
	}
}

func (s *skimmer) member() (onlyTypes bool) {
	if s.at("static") && s.peek().at("{") {
		s.next()
		s.block()
		return false
	}
	onlyTypes = s.modifiers()
	if s.typed && s.at("[") && s.attempt(func() bool { s.next(); s.name(); return s.at(":") }) {
		s.types.annotation()
		s.expect("]")
		s.types.annotation()
		s.endStatement()
		return true
	}
	isModifierName := s.at("get", "set", "static")
	if s.key(); s.typed && s.at("?", "!") {
		s.blankToken()
	}
	if s.at("(", "<") {
		return !s.signatureAndBody() || onlyTypes
	}
	typeStart, hasType := s.start, s.at(":")
	if s.types.annotation(); s.accept("=") {
		s.expression()
	} else if hasType && isModifierName {
		s.write(typeStart, ';')
	}
	s.endStatement()
	return onlyTypes
}

func (s *skimmer) modifiers() (onlyTypes bool) {
	first, startsBlank := s.start, false
	for {
		isTyped := s.typed && s.at("public", "protected", "private", "readonly", "override", "declare", "abstract")
		switch {
		case isTyped && s.peek().startsKey() && !s.peek().onNewLine:
			onlyTypes, startsBlank = onlyTypes || s.at("declare", "abstract"), startsBlank || s.start == first
			s.blankToken()
			if startsBlank && s.at("[", "*", "in", "instanceof") {
				s.write(first, ';')
			}
		case s.at("*"), s.at("static", "get", "set") && s.peek().startsKey(), s.at("async", "accessor") && s.peek().startsKey() && !s.peek().onNewLine:
			startsBlank = false
			s.next()
		default:
			return onlyTypes
		}
	}
}
