package skim

// annotation blanks a colon and the type behind it, if they are there.
func (s *skimmer) annotation() {
	if start := s.start; s.typed && s.accept(":") {
		s.anyType()
		s.blankFrom(start)
	}
}

// typeParameters blanks those, or type arguments, if they are there.
func (s *skimmer) typeParameters() {
	if !s.typed || !s.at("<", "<<") {
		return
	}
	start := s.start
	s.token = "<"
	s.list("<", ">", func() {
		for s.at("const", "in", "out") && s.peek().kind == word && !s.peek().at("extends") {
			s.next()
		}
		if s.anyType(); s.accept("=") {
			s.anyType()
		}
	})
	s.blankFrom(start)
}

// anyType also reads "T extends U" with no branches, as a type parameter or an infer has it.
func (s *skimmer) anyType() {
	if s.union(); !s.at("extends") {
		return
	}
	for s.accept("extends") {
		s.union()
	}
	if s.accept("?") {
		s.anyType()
		s.expect(":")
		s.anyType()
	}
}

func (s *skimmer) union() {
	s.accept("|", "&")
	for s.typeOperand(); s.accept("|", "&"); {
		s.typeOperand()
	}
}

func (s *skimmer) typeOperand() {
	for s.at("keyof", "readonly", "unique", "infer", "typeof", "asserts", "abstract") && s.isTypeOperator() {
		s.next()
	}
	switch {
	case s.accept("new"), s.at("<"), s.at("(") && s.atFunctionType():
		s.typeParameters()
		s.balanced()
		s.expect("=>")
		s.anyType()
		return
	case s.accept("("):
		s.anyType()
		s.expect(")")
	case s.at("["):
		s.list("[", "]", s.tupleElement)
	case s.at("{"):
		s.balanced()
	case s.at("`"):
		s.template(s.anyType)
	default:
		s.namedType()
	}
	for !s.onNewLine && s.at("[") {
		s.list("[", "]", s.anyType)
	}
}

func (s *skimmer) isTypeOperator() bool {
	next := s.peek()
	return next.kind == word && !next.at("is") && (!next.onNewLine || !s.at("asserts", "abstract")) ||
		s.at("keyof", "readonly") && (next.kind == literal || next.at("(", "[", "{", "`"))
}

func (s *skimmer) atFunctionType() bool {
	ahead := *s
	ahead.next()
	if ahead.at(")", "...") {
		return true
	}
	if ahead.at("[", "{") {
		ahead.balanced()
	} else if ahead.kind == word {
		ahead.next()
	}
	return ahead.at(":", ",", "?") || ahead.accept(")") && ahead.at("=>")
}

// namedType reads a literal, a reference or a predicate.
func (s *skimmer) namedType() {
	s.accept("-")
	isImport := s.at("import")
	if s.name(); isImport {
		s.balanced()
	}
	for s.accept(".") {
		s.name()
	}
	if s.onNewLine {
		return
	}
	if s.accept("is") {
		s.anyType()
	} else {
		s.typeParameters()
	}
}

func (s *skimmer) tupleElement() {
	s.accept("...")
	s.anyType()
	if s.accept("?"); s.accept(":") {
		s.tupleElement()
	}
}

// balanced passes over a bracket and all that it holds, which is no code and so has no regular expression.
func (s *skimmer) balanced() {
	s.require(s.accept("(", "[", "{"))
	for !s.accept(")", "]", "}") {
		switch s.require(s.kind != endOfCode); {
		case s.at("(", "[", "{"):
			s.balanced()
		case s.at("`"):
			s.template(s.anyType)
		default:
			s.next()
		}
	}
}
