// Package lazy puts off work that most runs do not need, so that the program starts fast, and shares it between runs.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles a pattern when it is first called.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Table keeps the results of a pure function for all the runs of a process. Snippets choose the keys, so it
// starts afresh when it is full. The zero value is ready.
type Table[Key comparable, Value any] struct {
	lock   sync.Mutex
	values map[Key]Value
}

// Get calls compute unless the key's value is known.
func (t *Table[Key, Value]) Get(key Key, compute func(Key) Value) Value {
	const capacity = 256
	t.lock.Lock()
	defer t.lock.Unlock()
	value, ok := t.values[key]
	if !ok {
		if t.values == nil || len(t.values) == capacity {
			t.values = map[Key]Value{}
		}
		value = compute(key)
		t.values[key] = value
	}
	return value
}
