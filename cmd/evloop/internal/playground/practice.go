package playground

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/quiz"
	"evloop/cmd/evloop/internal/render"
)

// Practice is a whole sitting of the quiz. The page keeps it, since the worker may be replaced at any time.
type Practice struct {
	Topics []string `json:"topics"`
	Rules  []string `json:"rules"`
	Level  string   `json:"level"`
	Host   string   `json:"host"`
	// Seed is nil at the start of a fresh sitting.
	Seed    *uint64       `json:"seed"`
	Results []quiz.Result `json:"results"`
	// Answer is to the puzzle that follows the results. It is nil until there is one, and empty to give up.
	Answer *string `json:"answer"`
}

type practiceReply struct {
	Seed   uint64          `json:"seed"`
	Topics []practiceTopic `json:"topics"`
	Levels []string        `json:"levels"`
	// Question is nil when the sitting is over.
	Question *practiceQuestion `json:"question,omitempty"`
	// Slip says why an answer was not graded.
	Slip    string          `json:"slip,omitempty"`
	Graded  *practiceGrade  `json:"graded,omitempty"`
	Summary practiceSummary `json:"summary"`
}

type practiceTopic struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

type practiceQuestion struct {
	Title   string   `json:"title"`
	Topic   string   `json:"topic"`
	Level   string   `json:"level"`
	Source  string   `json:"source"`
	Host    string   `json:"host"`
	Setting string   `json:"setting"`
	Choices []string `json:"choices"`
}

type practiceGrade struct {
	// Guess is the JSON of evloop guess.
	Guess  json.RawMessage `json:"guess"`
	GaveUp bool            `json:"gaveUp"`
	Trap   string          `json:"trap"`
	Lesson string          `json:"lesson"`
	// Result is for the page to add to the others when it goes on.
	Result quiz.Result `json:"result"`
}

type practiceSummary struct {
	Score  string         `json:"score"`
	Open   []practiceRule `json:"open"`
	Mended []practiceRule `json:"mended"`
	IsOver bool           `json:"isOver"`
}

type practiceRule struct {
	Name   string `json:"name"`
	Lesson string `json:"lesson"`
}

func (p Practice) sitting() (s quiz.Sitting, err error) {
	s = quiz.Sitting{Syllabus: quiz.Syllabus{Topics: p.Topics, Rules: p.Rules}, Seed: quiz.FreshSeed(), Count: quiz.UsualCount, Results: p.Results}
	if p.Seed != nil {
		s.Seed = *p.Seed
	}
	if p.Level != "" {
		if s.Level, err = quiz.ParseLevel(p.Level); err != nil {
			return s, err
		}
	}
	if p.Host != "" {
		if s.Host, err = hosts.Parse(p.Host); err != nil {
			return s, err
		}
	}
	for _, result := range p.Results {
		if quiz.RuleNamed(result.Asked) == nil || result.Missed != "" && quiz.RuleNamed(result.Missed) == nil {
			return s, fmt.Errorf("the sitting has a result for a rule that there is not: %q", result.Asked+" "+result.Missed)
		}
	}
	return s, nil
}

func practise(ctx context.Context, ask oracle.Oracle, r Request) (Reply, error) {
	var p Practice
	if err := json.Unmarshal(r.Practice, &p); err != nil {
		return Reply{}, errors.New("the sitting is damaged")
	}
	sitting, err := p.sitting()
	if err != nil {
		return Reply{}, err
	}
	reply := practiceReply{Seed: sitting.Seed, Levels: quiz.Levels()}
	for _, topic := range quiz.Topics() {
		reply.Topics = append(reply.Topics, practiceTopic{topic.Name, topic.Summary})
	}
	if !sitting.IsOver() {
		if err := reply.ask(ctx, ask, &sitting, p.Answer); err != nil {
			return Reply{}, err
		}
	}
	summary := sitting.Summary()
	reply.Summary = practiceSummary{summary.Score(), practiceRules(summary.Open), practiceRules(summary.Mended), sitting.IsOver()}
	text, err := json.Marshal(reply)
	return Reply{JSON: text}, err
}

// ask makes the next question, and grades and records the answer to it if there is one.
func (r *practiceReply) ask(ctx context.Context, ask oracle.Oracle, sitting *quiz.Sitting, answer *string) error {
	q, err := sitting.Next(ctx, ask)
	if err != nil {
		return err
	}
	r.Question = &practiceQuestion{q.Title, q.Rule.Topic, q.Level.String(), q.Source, q.Host.String(), q.Setting(), q.Choices()}
	var lines []string
	switch {
	case answer == nil:
		return nil
	case q.IsAttempt(*answer):
		lines = []string{*answer}
	case *answer != "":
		r.Slip = q.Alphabet()
		return nil
	}
	g, err := q.Grade(ctx, ask, lines)
	if err != nil {
		return err
	}
	var guess bytes.Buffer
	if err := render.GuessJSON(render.Options{Stdout: &guess}, g.Guess); err != nil {
		return err
	}
	sitting.Record(q, g)
	r.Graded = &practiceGrade{guess.Bytes(), g.GaveUp, g.Trap(), g.Lesson(), sitting.Results[len(sitting.Results)-1]}
	return nil
}

func practiceRules(rules []*quiz.Rule) []practiceRule {
	list := []practiceRule{}
	for _, rule := range rules {
		list = append(list, practiceRule{rule.Name, rule.Lesson})
	}
	return list
}
