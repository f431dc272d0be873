package skim

import "strings"

var (
	assignmentOperators = strings.Fields(`= += -= *= /= %= **= <<= >>= >>>= &= |= ^=`)
	logicalAssignments  = strings.Fields(`&&= ||= ??=`)
	binaryOperators     = strings.Fields(`+ - * / % ** < > <= >= << >> >>> == != === !== & | ^ && || ?? in instanceof`)
)

func (s *skimmer) sequence() {
	for s.expression(); s.accept(","); {
		s.expression()
	}
}

func (s *skimmer) startsExpression() bool {
	if s.kind == punctuation {
		return s.at("(", "[", "{", "`", "+", "-", "!", "~", "++", "--", "/", "/=") || s.typed && s.at("<")
	}
	return s.kind != endOfCode && !s.at("in", "instanceof")
}

func (s *skimmer) expression() { s.expressionBefore("") }

// expressionBefore reads an AssignmentExpression. A colon that must follow it is not that of a return type.
func (s *skimmer) expressionBefore(follower string) {
	first := s.cursor
	isCall := s.unary()
	if s.arrowAfter(first, follower) {
		return
	}
	for ; ; isCall = false {
		s.joinAngles()
		switch {
		case s.at(assignmentOperators...), s.at(logicalAssignments...):
			if isCall && s.at(assignmentOperators...) {
				s.CallTargets = append(s.CallTargets, CallTarget{s.previousEnd, s.span()})
			}
			s.next()
			s.expressionBefore(follower)
			return
		case s.accept(binaryOperators...):
			s.unary()
		case s.typed && s.at("as", "satisfies") && !s.onNewLine:
			s.assertion()
		case s.at("?") && !s.peek().at(":", ",", ")", "="):
			s.next()
			s.expressionBefore(":")
			s.expect(":")
			s.expressionBefore(follower)
			return
		default:
			return
		}
	}
}

// joinAngles makes one token of an operator that starts with >.
func (s *skimmer) joinAngles() {
	if !s.at(">") {
		return
	}
	for _, operator := range []string{">>>=", ">>>", ">>=", ">>", ">="} {
		if strings.HasPrefix(s.code[s.start:], operator) {
			s.token = operator
			return
		}
	}
}

func (s *skimmer) assertion() {
	start := s.start
	s.next()
	s.types.anyType()
	if s.blankFrom(start); s.onNewLine && s.at("(", "[", "`") {
		s.write(start, ';')
	}
}

// arrowAfter reads the rest of an arrow function, if what began at first turns out to be its parameters.
func (s *skimmer) arrowAfter(first cursor, follower string) bool {
	if s.accept("=>") {
		s.arrowBody(follower)
		return true
	}
	closing := s.previousStart
	if !s.typed || !s.at(":") || s.code[closing] != ')' || !first.at("(", "<", "async") {
		return false
	}
	hasBody := false
	found := s.attempt(func() bool {
		s.types.annotation()
		// No line break may come before the arrow, so the parenthesis moves down.
		if strings.ContainsFunc(s.code[closing:s.start], isLineBreak) {
			s.write(closing, ' ')
			s.write(s.previousEnd-1, ')')
		}
		if s.expect("=>"); follower != "" {
			s.arrowBody(follower)
			hasBody = true
		}
		return follower == "" || s.at(follower)
	})
	if found && !hasBody {
		s.arrowBody(follower)
	}
	return found
}

func (s *skimmer) arrowBody(follower string) {
	if s.at("{") {
		s.block()
	} else {
		s.expressionBefore(follower)
	}
}

// unary reports whether what it has read is a plain call.
func (s *skimmer) unary() (isCall bool) {
	operator := s.span()
	switch {
	case s.accept("++", "--"):
		if s.unary() {
			s.CallTargets = append(s.CallTargets, CallTarget{s.previousEnd, operator})
		}
	case s.accept("+", "-", "!", "~", "typeof", "void", "delete"):
		s.unary()
	case s.accept("await"):
		if s.startsExpression() {
			s.unary()
		}
	case s.accept("yield"):
		if !s.onNewLine && (s.accept("*") || s.startsExpression()) {
			s.expression()
		}
	case s.typed && s.at("<"):
		s.genericArrowOrAssertion()
	default:
		if isCall = s.chain(); !s.at("++", "--") || s.onNewLine {
			return isCall
		}
		if isCall {
			s.CallTargets = append(s.CallTargets, CallTarget{s.previousEnd, s.span()})
		}
		s.next()
	}
	return false
}

func (s *skimmer) genericArrowOrAssertion() {
	start, previous := s.start, s.code[s.previousStart:s.previousEnd]
	isArrow := s.attempt(func() bool {
		s.types.typeParameters()
		opening := s.start
		s.parentheses()
		// A line break behind these would end the statement, so the parenthesis moves up.
		if (previous == "return" || previous == "yield" || previous == "throw") && strings.ContainsFunc(s.code[start:opening], isLineBreak) {
			s.write(start, '(')
			s.write(opening, ' ')
		}
		ahead := typeSkimmer{new(*s.lexer)}
		ahead.annotation()
		return ahead.at("=>")
	})
	if !isArrow {
		s.needTransform("an assertion in angle brackets")
		s.list("<", ">", s.types.anyType)
		s.unary()
	}
}

// chain reads an operand with its properties and calls.
func (s *skimmer) chain() (isCall bool) {
	// These make a call no target at all.
	isSpecial := s.at("new", "import")
	for s.primary(); ; {
		switch {
		case s.at("("):
			s.parentheses()
			isCall, isSpecial = !isSpecial, false
			continue
		case s.at("["):
			s.primary()
		case s.at("`"):
			s.template(s.sequence)
		case s.accept("."):
			s.name()
		case s.accept("?."):
			if isSpecial = true; s.kind == word {
				s.next()
			}
		case s.typed && s.at("!") && !s.onNewLine:
			s.blankToken()
		case !s.typed || !s.at("<", "<<") || !s.attempt(s.typeArgumentsInExpression):
			return isCall
		}
		isCall = false
	}
}

// typeArgumentsInExpression tells them from a comparison by what follows, as TypeScript does.
func (s *skimmer) typeArgumentsInExpression() bool {
	start := s.start
	s.types.typeParameters()
	s.blankFrom(start)
	if s.previousEnd == s.start && s.at("=", "==") || s.at("+", "-", "<", ">") {
		return false
	}
	return s.at("(", "`") || s.onNewLine || s.at(binaryOperators...) || !s.startsExpression()
}

// primary reads a binding pattern too.
func (s *skimmer) primary() {
	switch {
	case s.at("("):
		s.parentheses()
	case s.at("["):
		s.list("[", "]", s.element)
	case s.at("{"):
		s.list("{", "}", s.property)
	case s.at("`"):
		s.template(s.sequence)
	case s.at("/", "/="):
		s.regularExpression()
	case s.atFunction():
		s.function()
	case s.at("class"):
		s.class()
	case s.at("import", "export"):
		s.declarations.keyword()
	case s.accept("new"):
		if !s.at(".") {
			s.primary()
		}
	case s.at("async") && s.peek().isWordOnSameLine() && !s.peek().at("of", "as", "satisfies"):
		s.next()
		s.next()
	default:
		s.name()
	}
}

func (s *skimmer) element() {
	s.accept("...")
	s.expression()
}

// parentheses reads arguments, parameters or an expression. Only parameters can have a type there.
func (s *skimmer) parentheses() {
	s.list("(", ")", s.parameter)
}

func (s *skimmer) parameter() {
	if !s.typed {
		s.element()
		return
	}
	if start := s.start; s.at("this") && s.peek().at(":") {
		s.next()
		s.types.annotation()
		hasMore := s.accept(",")
		if s.blankFrom(start); !hasMore || s.at(")") {
			return
		}
	}
	for s.at("public", "protected", "private", "readonly", "override") && s.peek().kind == word && !s.peek().at("as", "satisfies", "in", "instanceof") {
		s.needTransform("a parameter property")
		s.next()
	}
	if s.element(); s.at("?") {
		s.blankToken()
	}
	if s.types.annotation(); s.accept("=") {
		s.expression()
	}
}

func (s *skimmer) property() {
	if s.at("...") {
		s.element()
		return
	}
	for s.at("*") || s.at("get", "set", "async") && s.peek().startsKey() {
		s.next()
	}
	if s.key(); s.at("(", "<") {
		s.signatureAndBody()
	} else if s.accept(":", "=") {
		s.expression()
	}
}

func (s *skimmer) key() {
	if s.at("[") {
		s.primary()
	} else {
		s.name()
	}
}
