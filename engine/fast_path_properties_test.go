package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"evloop/engine"
)

var (
	edgeNumbers = strings.Fields(`0 (-0) 1 (-1) 2 3 (-7) 0.5 (-0.5) 2.5 (-2.5) 0.1 0.49999999999999994 31 32 2147483647 (-2147483648)
		4294967295 4294967297.5 9007199254740991 9007199254740992 9223372036854775808 (-1e21) 1.7e308 5e-324 NaN Infinity (-Infinity)`)
	compoundOperators = strings.Fields(`+ - * / % & | ^ << >> >>>`)
	comparers         = strings.Fields(`< > <= >= == != === !==`)
	unaryMath         = strings.Fields(`abs sqrt cbrt floor ceil trunc round sign sin cos tan asin acos atan sinh cosh tanh exp expm1
		log log2 log10 log1p asinh acosh atanh fround clz32`)
	binaryMath = strings.Fields(`pow atan2 imul max min`)
)

func TestEveryOperationGivesGojasBits(t *testing.T) {
	expressions := []string{"-x", "+x", "~x", "!x", "x ** y", "x && y", "x || y", "Math.max(x, y, 1)", "x * y + x"}
	for _, operator := range slices.Concat(compoundOperators, comparers) {
		expressions = append(expressions, "x "+operator+" y")
	}
	for _, name := range unaryMath {
		expressions = append(expressions, "Math."+name+"(x)")
	}
	for _, name := range binaryMath {
		expressions = append(expressions, "Math."+name+"(x, y)")
	}
	for _, expression := range expressions {
		run := runOnPaths(t, fmt.Sprintf(`const values = [%s];
			for (const x of values) for (const y of %t ? values : [0]) {
				const slow = %[3]s;
				let fast = typeof slow === 'number' ? 12345 : !slow;
				for (let i = 0; i < 100; i++) if (i === 50) fast = %[3]s;
				if (fast === slow ? 1 / fast !== 1 / slow : fast === fast || slow === slow) console.log(x, y, fast, slow);
			}`, strings.Join(edgeNumbers, ","), strings.Contains(expression, "y"), expression), engine.Config{}, false)
		if run.Output != "" || run.Status != engine.Finished || run.Fast < 10*run.Slow {
			t.Errorf("%s: %+v", expression, run)
		}
	}
}

func TestRandomLoopsAgreeWithGoja(t *testing.T) {
	const programs = 300
	mostlyFast := 0
	for seed := range uint64(programs) {
		text := (&loopWriter{Rand: rand.New(rand.NewPCG(seed, 6))}).program()
		if run := runOnBothPaths(t, text, engine.Config{}); run.Fast > run.Slow {
			mostlyFast++
		}
	}
	if mostlyFast < programs/2 {
		t.Errorf("only %d of %d programs ran mostly on the fast path", mostlyFast, programs)
	}
}

// loopWriter writes programs that end, and whose every value goes into a hash.
type loopWriter struct {
	*rand.Rand
	// writable and readable name the variables in scope, and callable the functions.
	writable, readable, callable []string
	labels                       []string
	inFunction                   bool
	names                        int
}

func (w *loopWriter) pick(options ...string) string { return options[w.IntN(len(options))] }

func (w *loopWriter) name(prefix string) string {
	w.names++
	return fmt.Sprint(prefix, w.names)
}

func (w *loopWriter) program() string {
	text := w.pick("", "'use strict';") + `const hash = (x) => x !== x ? 1 : (1 / x < 0 ? 2 : 3) ^ x ^ x * 2 ** 26 ^ x * 2 ** 52 ^ x / 2 ** 32;
		function down(n, x) { return n < 1 ? x : down(n - 1, x / 3 + n) }
		const k = ` + w.pick(edgeNumbers...) + `, task = { size: 7 };
		let a = 1, b = 0.25, flag = false, h = 0; var c = -3;` + "\n"
	w.inFunction = true
	for range 2 {
		w.writable, w.readable = []string{"x", "y", "h"}, []string{"x", "y", "k"}
		name := w.name("f")
		text += fmt.Sprintf("function %s(x, y) { var h = 0, flag = x < y; %s return %s + h }\n", name, w.block(1), w.number(2))
		w.callable = append(w.callable, name)
	}
	w.writable, w.readable, w.inFunction = []string{"a", "b", "c"}, []string{"a", "b", "c", "k", "task.size"}, false
	return text + "try {" + w.loop(3, 150) + "} catch (e) { console.log(e.message) } console.log(a, b, c, flag, h)"
}

func (w *loopWriter) loop(depth, count int) string {
	i, label, outer := w.name("i"), w.name("l"), *w
	w.readable, w.labels = append(slices.Clip(w.readable), i, i), append(slices.Clip(w.labels), label)
	body := w.block(depth - 1)
	w.readable, w.labels = outer.readable, outer.labels
	return fmt.Sprintf(w.pick(
		"%[1]s: for (let %[2]s = 0; %[2]s < %[3]d; %[2]s++) %[4]s",
		"%[1]s: for (var %[2]s = %[3]d; %[2]s >= 0; %[2]s -= 1.5) %[4]s",
		"{ let %[2]s = %[3]d; %[1]s: while (%[2]s--) %[4]s }",
		"{ let %[2]s = 0; %[1]s: do %[4]s while (++%[2]s !== %[3]d); }",
		"{ let %[2]s = 0; %[1]s: for (;;) { if (%[2]s++ > %[3]d) break; %[4]s } }",
	), label, i, count, body)
}

func (w *loopWriter) block(depth int) string {
	outer, text := *w, "{\n"
	if w.IntN(2) == 0 {
		local := w.name("t")
		text += fmt.Sprintf(w.pick("let %[1]s = %[2]s;", "var %[1]s = %[2]s;", "let %[1]s; %[1]s = %[2]s;"), local, w.number(2))
		w.writable, w.readable = append(slices.Clip(w.writable), local), append(slices.Clip(w.readable), local)
	}
	for range 1 + w.IntN(3) {
		text += w.statement(depth) + "\n"
	}
	w.writable, w.readable = outer.writable, outer.readable
	return text + "}"
}

func (w *loopWriter) statement(depth int) string {
	switch choice := w.IntN(12); {
	case choice < 2 && depth > 0:
		return w.loop(depth, 1+w.IntN(4))
	case choice < 4 && depth > 0:
		return "if (" + w.condition(2) + ") " + w.block(depth-1) + w.pick("", " else "+w.block(depth-1))
	case choice == 4 && len(w.labels) > 1:
		return "if (" + w.condition(1) + ") " + w.pick("break", "continue", "break "+w.pick(w.labels[1:]...), "continue "+w.pick(w.labels...)) + ";"
	case choice == 5:
		return "if (h % 41 === 7) " + w.rare()
	case choice == 6:
		return "flag = " + w.condition(1) + ";"
	}
	return "h = (Math.imul(h, 31) + hash(" + w.pick(w.writable...) + w.pick(" = ", " = ", " = ", " **= ") + w.number(3) + ")) | 0;"
}

// rare is a statement that the fast path must leave to goja.
func (w *loopWriter) rare() string {
	target := w.pick(w.writable...)
	if w.inFunction {
		return w.pick("return;", "return flag;", "c++;", target+" = null;", "{ let u; return u }")
	}
	return w.pick("console.log(a, b, c);", "console.log(h);", "task.size++;", "k++;", "{ late = 1; let late }", "missing;",
		target+" = flag;", "{ let u; "+target+" = +u }")
}

func (w *loopWriter) number(depth int) string {
	if depth == 0 {
		return w.pick(w.pick(w.readable...), w.pick(w.readable...), w.pick("1", "2", "3", "0.1", "7", w.pick(edgeNumbers...)))
	}
	x, y, target := w.number(w.IntN(depth)), w.number(w.IntN(depth)), w.pick(w.writable...)
	switch w.IntN(12) {
	case 0:
		return "(" + w.pick("- ", "+ ", "~") + w.pick(x, x, "flag") + ")"
	case 1:
		return "(" + w.pick(target+"++", target+"--", "++"+target, "--"+target, target+" "+w.pick(compoundOperators...)+"= "+x) + ")"
	case 2:
		return "(" + w.condition(depth-1) + " ? " + x + " : " + y + ")"
	case 3:
		return "(" + x + w.pick(" && ", " || ", ", ", " ** ") + y + ")"
	case 4:
		return w.pick("Math."+w.pick(unaryMath...)+"("+x+")", "Math."+w.pick(binaryMath...)+"("+x+", "+y+")", "Math.random()")
	case 5:
		if len(w.callable) > 0 && !w.inFunction {
			return w.pick(w.callable...) + "(" + x + ", " + y + ")"
		}
		return "down(" + x + " & 3, " + y + ")"
	}
	return "(" + x + " " + w.pick(compoundOperators...) + " " + y + ")"
}

func (w *loopWriter) condition(depth int) string {
	switch choice := w.IntN(6); {
	case choice == 0:
		return w.pick("flag", "!flag", "!"+w.number(depth), "(flag == 1)", "(h & 1) === 0")
	case choice == 1 && depth > 0:
		return "(" + w.condition(depth-1) + w.pick(" && ", " || ", " === ") + w.condition(depth-1) + ")"
	}
	return "(" + w.number(depth) + " " + w.pick(comparers...) + " " + w.number(depth) + ")"
}
