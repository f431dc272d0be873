package check

import (
	"slices"

	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/runner"
)

// Options say how to check.
type Options struct {
	Strict, Typical, Update bool
	Pool                    Pool
	// Host is that of the command line. It picks among a snippet's answers.
	Host hosts.Spec
	// Prepare makes the request for a snippet. A host that is not empty overrides the snippet's own.
	Prepare func(*document.Snippet, hosts.Spec) (runner.Request, error)
	// Replay writes the command that runs a snippet after some earlier fences, on a schedule unless that is empty.
	Replay func(s *document.Snippet, earlier []*document.Snippet, host hosts.Spec, schedule string) string
}

// Task is a search and the answers that are held to it, or a result that is known without a run.
type Task struct {
	document *document.Document
	snippet  *document.Snippet
	// claims is one answer for the whole snippet, or all that stand beside its statements, which share a search.
	claims []document.Claim
	host   hosts.Spec
	known  Result
	// needsAnswer means that --update is to add an answer if the claims turn out to be ordinary comments.
	needsAnswer bool
}

// Runs reports whether the task has an answer to check.
func (t Task) Runs() bool { return t.known.Status == "" }

// Plan loads the files, and lists their tasks in order.
func (o Options) Plan(files []document.Found) (tasks []Task) {
	byFile := make([][]Task, len(files))
	o.Pool.Each(len(files), func(_ runner.Runner, i int) { byFile[i] = o.planFile(files[i]) })
	return slices.Concat(byFile...)
}

func (o Options) planFile(file document.Found) (tasks []Task) {
	if file.Stray {
		const why = "it is a link that leads out of the folders given; name it to have it checked"
		return []Task{{known: Result{File: file.Name, Line: 1, Status: Skipped, Kind: Excluded, Message: why}}}
	}
	d, err := document.Load(file.Name)
	needsAnswer := err == nil && o.Update && file.Named && !document.IsMarkdown(file.Name) && !d.Snippets[0].Excluded
	if needsAnswer && len(d.Snippets[0].Claims) == 0 {
		d, err = d.AddBlankAnswer()
	}
	if err != nil {
		return []Task{{known: Result{File: file.Name, Line: 1, Status: Invalid, Message: err.Error()}}}
	}
	for _, s := range d.Snippets {
		tasks = append(tasks, o.planSnippet(s, needsAnswer)...)
	}
	return tasks
}

func (o Options) planSnippet(s *document.Snippet, needsAnswer bool) (tasks []Task) {
	if len(s.Claims) == 0 {
		kind := NoAnswer
		if s.Excluded {
			kind = Excluded
		} else if s.IsUnclear {
			kind = Unclear
		}
		return []Task{{document: s.Document, known: resultAt(s, s.Document.Name, s.Line).with(Skipped, kind, s.Skip)}}
	}
	for i, claim := range s.Claims {
		rules := expect.Rules{Strict: o.Strict}
		if i > 0 && claim.IsBeside(rules) && s.Claims[i-1].IsBeside(rules) {
			tasks[len(tasks)-1].claims = append(tasks[len(tasks)-1].claims, claim)
			continue
		}
		tasks = append(tasks, o.planClaim(s, claim))
	}
	isHeaded := func(c document.Claim) bool { return c.Confidence > expect.Implied }
	tasks[0].needsAnswer = needsAnswer && len(tasks) == 1 && !slices.ContainsFunc(s.Claims, isHeaded)
	return tasks
}

func resultAt(s *document.Snippet, file string, line int) Result {
	result := Result{File: file, Line: line}
	if s.Fence != nil {
		result.Fence = s.Line
	}
	return result
}

func (o Options) planClaim(s *document.Snippet, claim document.Claim) Task {
	t := Task{document: s.Document, snippet: s, claims: []document.Claim{claim}, known: resultAt(s, claim.In.Name, claim.Line())}
	if doubt := claim.Doubt(); doubt != "" && claim.Confidence == expect.Headed && !o.Strict {
		t.known = t.known.with(Skipped, Unclear, doubt)
		return t
	}
	if claim.Host == "" {
		return t
	}
	var err error
	switch t.host, err = hosts.Parse(claim.Host); {
	case err != nil && claim.Confidence == expect.Declared:
		t.known = t.known.with(Invalid, "", "the answer is for "+claim.Host+": "+err.Error())
	case err != nil:
		t.known = t.known.with(Skipped, OtherHost, "its answer is for "+claim.Host+", which is not modelled")
	case o.Host == hosts.Spec{}:
	case !t.host.Suits(o.Host):
		t.known = t.known.with(Skipped, OtherHost, "its answer is for "+claim.Host+", and --host is "+o.Host.String())
	default:
		t.host = t.host.Narrowed(o.Host)
	}
	return t
}

// overruled returns another answer of the snippet that names a host more closely than the task's does.
func (t Task) overruled(host hosts.Spec) (document.Claim, bool) {
	own, _ := hosts.Parse(t.claims[0].Host) // An answer for any host has the empty Spec.
	for _, other := range t.snippet.Claims {
		if spec, err := hosts.Parse(other.Host); err == nil && other.Note == nil && spec != own && spec.Covers(host) && own.Covers(spec) {
			return other, true
		}
	}
	return document.Claim{}, false
}

// Shard keeps the tasks of one of several parts, counting from 1. The answers are dealt out in turn, and so is the rest.
// A count of 0 keeps them all.
func Shard[T interface{ Runs() bool }](tasks []T, index, count int) (own []T) {
	if count == 0 {
		return tasks
	}
	dealt := map[bool]int{}
	for _, t := range tasks {
		if dealt[t.Runs()]%count == index-1 {
			own = append(own, t)
		}
		dealt[t.Runs()]++
	}
	return own
}
