package render

import (
	"cmp"
	"strings"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/quiz"
)

// QuizHelp says how to answer.
const QuizHelp = `Type the printed lines in order, as in "a c b" or "acb". Type ? to see the answer, or q to stop.`

// QuizQuestion shows a puzzle, and asks what it prints.
func QuizQuestion(o Options, q quiz.Question) error {
	p := newPrinter(o, q.Host)
	p.println(o.Screen.paint(bold, q.Title) + " " + o.Screen.paint(dim, "("+q.Rule.Topic+", "+q.Level.String()+")"))
	p.println("")
	p.println(numbered(q.Source, o.Screen))
	p.println("What does this print " + q.Setting() + "?")
	if q.IsFirst {
		p.writeDim(o.Screen.Paragraph("", QuizHelp))
	}
	return p.out.Flush()
}

// QuizGrade gives the grade, explains a mistake as GuessText does, and states the rule.
func QuizGrade(o Options, q quiz.Question, g quiz.Graded) error {
	o.Entry = q.FileName()
	p := newPrinter(o, q.Host)
	p.println("")
	answer := strings.Join(q.Output, " ")
	if g.IsRight() {
		p.writeLabelled(0, "Right:", success, answer)
		p.writeLabelled(0, "Rule: ", bold, g.Rule.Lesson)
		p.println("")
		return p.out.Flush()
	}
	if g.GaveUp {
		p.writeLabelled(0, "Answer:", warning, answer)
		if shown := cmp.Or(g.Explanation, g.Instead); shown != nil {
			p.writeExplanation(*shown)
		}
		p.println("")
	} else {
		writeMistake(p, g.Guess)
		p.writeLabelled(0, "Answer:", bold, answer)
	}
	if trap := g.Trap(); trap != "" {
		p.writeLabelled(0, "Trap:  ", bold, trap)
	}
	p.writeLabelled(0, "Rule:  ", bold, g.Lesson())
	p.writeDim("Steps:  " + q.Command() + " --format=source | evloop run -")
	p.println("")
	return p.out.Flush()
}

// QuizSummary gives the score, and names the rules that were missed.
func QuizSummary(o Options, s quiz.Summary) error {
	p := newPrinter(o, hosts.Spec{})
	p.println(o.Screen.paint(bold, s.Score()))
	p.writeRules("Missed, and then got right:", s.Mended)
	p.writeRules("Still to practise:", s.Open)
	if s.Command != "" {
		p.println("\nTo practise: " + s.Command)
	}
	return p.out.Flush()
}

func (p *printer) writeRules(heading string, rules []*quiz.Rule) {
	if len(rules) > 0 {
		p.println("\n" + heading)
	}
	for _, rule := range rules {
		p.writeLabelled(gutter, rule.Name+":", bold, rule.Lesson)
	}
}

// QuizRules lists the rules by topic.
func QuizRules(o Options) error {
	p := newPrinter(o, hosts.Spec{})
	for i, topic := range quiz.Topics() {
		if i > 0 {
			p.println("")
		}
		p.writeLabelled(0, topic.Name+":", bold, topic.Summary)
		for _, rule := range topic.Rules {
			p.writeCells(cell{gutter, rule.Name, nil}, cell{gutter + len(rule.Name) + 1, "(" + rule.Level.String() + ")", dim})
			p.println(o.Screen.Paragraph(spaces(2*gutter), rule.Lesson))
		}
	}
	return p.out.Flush()
}

type jsonPuzzle struct {
	Schema int      `json:"schema"`
	Source string   `json:"source"`
	Host   string   `json:"host"`
	Output []string `json:"output"`
	Seed   uint64   `json:"seed"`
	Topic  string   `json:"topic"`
	Level  string   `json:"level"`
	Rule   string   `json:"rule"`
	Lesson string   `json:"lesson"`
	// Believed is what someone who lacks the rule would answer.
	Believed []string `json:"believed"`
}

// QuizJSON writes a puzzle with its answer.
func QuizJSON(o Options, p quiz.Puzzle) error {
	return o.writeJSON(jsonPuzzle{
		Schema: Schema, Source: p.Source, Host: p.Host.String(), Output: p.Output, Seed: p.Seed,
		Topic: p.Rule.Topic, Level: p.Level.String(), Rule: p.Rule.Name, Lesson: p.Rule.Lesson, Believed: p.Believed,
	})
}
