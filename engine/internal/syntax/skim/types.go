package skim

// typeSkimmer follows TypeScript's types.
type typeSkimmer struct{ *lexer }

// annotation blanks a colon and the type behind it, if they are there.
func (t *typeSkimmer) annotation() {
	if start := t.start; t.typed && t.accept(":") {
		t.anyType()
		t.blankFrom(start)
	}
}

// typeParameters blanks those, or type arguments, if they are there.
func (t *typeSkimmer) typeParameters() {
	if !t.typed || !t.at("<", "<<") {
		return
	}
	start := t.start
	t.token = "<"
	t.list("<", ">", func() {
		for t.at("const", "in", "out") && t.peek().kind == word && !t.peek().at("extends") {
			t.next()
		}
		if t.anyType(); t.accept("=") {
			t.anyType()
		}
	})
	t.blankFrom(start)
}

// anyType also reads "T extends U" with no branches, as a type parameter or an infer has it.
func (t *typeSkimmer) anyType() {
	if t.union(); !t.at("extends") {
		return
	}
	for t.accept("extends") {
		t.union()
	}
	if t.accept("?") {
		t.anyType()
		t.expect(":")
		t.anyType()
	}
}

func (t *typeSkimmer) union() {
	t.accept("|", "&")
	for t.typeOperand(); t.accept("|", "&"); {
		t.typeOperand()
	}
}

func (t *typeSkimmer) typeOperand() {
	for t.at("keyof", "readonly", "unique", "infer", "typeof", "asserts", "abstract") && t.isTypeOperator() {
		t.next()
	}
	switch {
	case t.accept("new"), t.at("<"), t.at("(") && t.atFunctionType():
		t.typeParameters()
		t.balanced()
		t.expect("=>")
		t.anyType()
		return
	case t.accept("("):
		t.anyType()
		t.expect(")")
	case t.at("["):
		t.list("[", "]", t.tupleElement)
	case t.at("{"):
		t.balanced()
	case t.at("`"):
		t.template(t.anyType)
	default:
		t.namedType()
	}
	for !t.onNewLine && t.at("[") {
		t.list("[", "]", t.anyType)
	}
}

func (t *typeSkimmer) isTypeOperator() bool {
	next := t.peek()
	return next.kind == word && !next.at("is") && (!next.onNewLine || !t.at("asserts", "abstract")) ||
		t.at("keyof", "readonly") && (next.kind == literal || next.at("(", "[", "{", "`"))
}

func (t *typeSkimmer) atFunctionType() bool {
	ahead := typeSkimmer{new(*t.lexer)}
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
func (t *typeSkimmer) namedType() {
	t.accept("-")
	isImport := t.at("import")
	if t.name(); isImport {
		t.balanced()
	}
	for t.accept(".") {
		t.name()
	}
	if t.onNewLine {
		return
	}
	if t.accept("is") {
		t.anyType()
	} else {
		t.typeParameters()
	}
}

func (t *typeSkimmer) tupleElement() {
	t.accept("...")
	t.anyType()
	if t.accept("?"); t.accept(":") {
		t.tupleElement()
	}
}

// balanced passes over a bracket and all that it holds, which is no code and so has no regular expression.
func (t *typeSkimmer) balanced() {
	t.require(t.accept("(", "[", "{"))
	for !t.accept(")", "]", "}") {
		switch t.require(t.kind != endOfCode); {
		case t.at("(", "[", "{"):
			t.balanced()
		case t.at("`"):
			t.template(t.anyType)
		default:
			t.next()
		}
	}
}
