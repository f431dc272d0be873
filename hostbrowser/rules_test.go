package hostbrowser_test

import (
	"strings"
	"testing"
	"time"

	"evloop/engine"
)

// Each snippet prints a, and then b from a callback that was waiting.
func TestDecideNamesTheRule(t *testing.T) {
	t.Parallel()
	for rule, text := range map[string]string{
		"microtasks-before-tasks":      `setTimeout(B); queueMicrotask(A)`,
		"microtasks-before-rendering":  `requestAnimationFrame(B); queueMicrotask(A)`,
		"checkpoint-within-a-frame":    `requestAnimationFrame(() => queueMicrotask(A)); requestAnimationFrame(B)`,
		"checkpoint-between-listeners": `addEventListener('message', () => queueMicrotask(A)); addEventListener('message', B); postMessage(0)`,
		"listeners-in-order":           `addEventListener('message', A); addEventListener('message', B); postMessage(0)`,
		"error-before-microtasks":      `addEventListener('error', A); queueMicrotask(B); throw 1`,
		"rejections-are-tasks":         `addEventListener('unhandledrejection', B); Promise.reject(); queueMicrotask(A)`,
		"rejections-are-queued-late":   `addEventListener('unhandledrejection', B); Promise.reject(); setTimeout(A)`,
		"same-delay-in-order":          `setTimeout(A, 5); setTimeout(B, 5)`,
		"timers-by-due-time":           `setTimeout(B, 9); setTimeout(A, 5)`,
		"zero-delay-jumps-the-queue":   `setTimeout(B, 5); busy(20); setTimeout(A, 0)`,
		"timer-leeway":                 `setTimeout(B, 32); busy(6); setTimeout(A, 30)`,
		"nesting-clamp":                `(function f(n) { if (n) setTimeout(f, 0, n - 1); else { setTimeout(B); send(() => setTimeout(A, 1)); } })(8)`,
		"next-tick-counts-first":       `let n = 0; const id = setInterval(() => n++ ? A(clearInterval(id)) : setTimeout(B, 10), 10)`,
		"timer-not-due-yet":            `setTimeout(B, 50); send(A)`,
		"oldest-task-first":            `setTimeout(A); send(B)`,
		"source-in-order":              `send(A); send(B)`,
		"frame-not-due-yet":            `requestAnimationFrame(B); setTimeout(A)`,
		"frame-came-first":             `requestAnimationFrame(A); setTimeout(B, 100)`,
		"frame-callbacks-in-order":     `requestAnimationFrame(A); requestAnimationFrame(B)`,
		"no-task-inside-a-frame":       `requestAnimationFrame(() => setTimeout(B)); requestAnimationFrame(A)`,
		"idle-comes-last":              `requestIdleCallback(B); setTimeout(A)`,
		"idle-while-waiting":           `requestIdleCallback(A); setTimeout(B, 100)`,
		"higher-priority-first":        `scheduler.postTask(B); scheduler.postTask(A, { priority: 'user-blocking' })`,
		"same-priority-in-order":       `scheduler.postTask(A); scheduler.postTask(B)`,
		"delay-not-over":               `scheduler.postTask(B, { delay: 50 }); scheduler.postTask(A)`,
		"messages-in-order":            `start('postMessage(0); postMessage(1)').onmessage = (e) => e.data ? B() : A()`,
		"senders-side-by-side":         `start('setTimeout(postMessage, 50, 0)').onmessage = B; start('postMessage(0)').onmessage = A`,
		"message-came-first":           `setTimeout(B, 500); start('postMessage(0)').onmessage = A`,
		"message-joins-the-queue":      `start('postMessage(0)').onmessage = B; setTimeout(A)`,
		"priority-changed":             `const c = new TaskController(); scheduler.postTask(B, c); scheduler.postTask(A); c.setPriority('background')`,
	} {
		t.Run(rule, func(t *testing.T) {
			t.Parallel()
			var contest engine.Contest
			due, printer := map[int]time.Duration{}, map[string]engine.Step{}
			snippet := workerPrelude + "const A = log('a'), B = log('b');\n" + text
			host, _ := startSnippet(t, "chromium", snippet, func(event engine.Event) {
				switch {
				case event.Queued != nil:
					due[event.Queued.ID] = event.Queued.Due
				case event.Step != nil:
					contest.Steps = append(contest.Steps, *event.Step)
				case event.Output != nil:
					printer[strings.TrimSpace(event.Output.Text)] = contest.Steps[len(contest.Steps)-1]
				}
			})
			contest.First, contest.Second = printer["a"], printer["b"]
			if contest.First.ID == 0 || contest.First.ID >= contest.Second.ID {
				t.Fatalf("a is printed by #%d, and b by #%d", contest.First.ID, contest.Second.ID)
			}
			contest.FirstDue, contest.SecondDue = due[contest.First.Task], due[contest.Second.Task]
			if got := host.Decide(contest); got.Name != rule || strings.ContainsAny(got.Text, "{%") {
				t.Errorf("the rule is %s: %s", got.Name, got.Text)
			}
		})
	}
}
