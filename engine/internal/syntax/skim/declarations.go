package skim

import "strings"

// declarationSkimmer follows imports, exports and TypeScript's declarations.
type declarationSkimmer struct {
	*lexer
	types typeSkimmer
	// grammar follows the code within them.
	grammar *skimmer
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
	d.endStatement()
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
		d.types.typeParameters()
		d.expect("=")
		d.types.anyType()
		d.endStatement()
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
			d.types.typeParameters()
		} else if !d.accept(".", ",") {
			d.name()
		}
		if isQuoted && !d.at("{") {
			d.endStatement()
			return
		}
	}
	d.types.balanced()
}
