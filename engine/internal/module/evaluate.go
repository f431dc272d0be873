package module

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/promise"
)

// evaluation holds the fields of a Cyclic Module Record that Evaluate uses.
type evaluation struct {
	failure                    goja.Value
	dfsIndex, dfsAncestorIndex int
	cycleRoot                  *Module
	topLevel                   *promise.Promise
	asyncParents               []*Module
	pendingAsyncDependencies   int
	// asyncOrder is 0 unless the module waits, or has waited, for top-level await.
	asyncOrder int
}

// Evaluate runs a linked graph as far as it can, and returns the promise of its end.
func (m *Module) Evaluate() *promise.Promise {
	s := m.system
	if s.change(); m.cycleRoot != nil {
		m = m.cycleRoot
	}
	if m.topLevel != nil {
		return m.topLevel
	}
	m.topLevel = s.Promises.New()
	if thrown := s.Catch(m.EvaluateNow); thrown != nil {
		s.Promises.Reject(m.topLevel, thrown)
	} else if m.status == evaluated {
		s.Promises.Resolve(m.topLevel, goja.Undefined())
	}
	return m.topLevel
}

// EvaluateNow is Evaluate without the promise: it throws what the graph throws before any await.
func (m *Module) EvaluateNow() {
	var stack []*Module
	m.system.change()
	if thrown := m.system.Catch(func() { m.innerModuleEvaluation(&stack, 0) }); thrown != nil {
		for _, member := range stack {
			member.status, member.failure = evaluated, thrown
		}
		panic(thrown)
	}
}

func (m *Module) innerModuleEvaluation(stack *[]*Module, index int) int {
	if m.failure != nil {
		panic(m.failure)
	}
	if m.status != linked {
		return index
	}
	m.status, m.dfsIndex, m.dfsAncestorIndex = evaluating, index, index
	index++
	*stack = append(*stack, m)
	for _, required := range m.Dependencies {
		index = required.innerModuleEvaluation(stack, index)
		m.dependOn(required)
	}
	if m.pendingAsyncDependencies > 0 || m.hasTLA {
		m.system.asyncOrder++
		m.asyncOrder = m.system.asyncOrder
	}
	if m.pendingAsyncDependencies == 0 {
		m.start()
	}
	if m.dfsAncestorIndex == m.dfsIndex {
		cycle := slices.Index(*stack, m)
		for _, member := range (*stack)[cycle:] {
			if member.status, member.cycleRoot = evaluated, m; member.asyncOrder > 0 {
				member.status = evaluatingAsync
			}
		}
		*stack = (*stack)[:cycle]
	}
	return index
}

func (m *Module) dependOn(required *Module) {
	if required.status == evaluating {
		m.dfsAncestorIndex = min(m.dfsAncestorIndex, required.dfsAncestorIndex)
	} else if required = required.cycleRoot; required.failure != nil {
		panic(required.failure)
	}
	if required.asyncOrder > 0 && required.status != evaluated {
		m.pendingAsyncDependencies++
		required.asyncParents = append(required.asyncParents, m)
	}
}

// start is ExecuteModule, or ExecuteAsyncModule for a module with top-level await.
func (m *Module) start() {
	s := m.system
	if body := m.execute(); body != nil {
		s.Promises.Watch(body, m.name+" ends, and its importers run", s.Scheduler.Here(), func(result goja.Value, rejected bool) {
			if s.change(); rejected {
				m.asyncModuleExecutionRejected(result)
			} else {
				m.asyncModuleExecutionFulfilled()
			}
		})
	}
}

func (m *Module) succeed() {
	m.status = evaluated
	if m.topLevel != nil {
		m.system.Promises.Resolve(m.topLevel, goja.Undefined())
	}
}

func (m *Module) asyncModuleExecutionFulfilled() {
	if m.status == evaluated {
		return
	}
	m.succeed()
	ready := m.gatherAvailableAncestors(nil)
	slices.SortFunc(ready, func(a, b *Module) int { return a.asyncOrder - b.asyncOrder })
	for _, next := range ready {
		if next.status == evaluated {
			continue
		}
		if thrown := m.system.Catch(next.start); thrown != nil {
			next.asyncModuleExecutionRejected(thrown)
		} else if !next.hasTLA {
			next.succeed()
		}
	}
}

func (m *Module) gatherAvailableAncestors(ready []*Module) []*Module {
	for _, parent := range m.asyncParents {
		if slices.Contains(ready, parent) || parent.failure != nil || parent.cycleRoot.failure != nil {
			continue
		}
		if parent.pendingAsyncDependencies--; parent.pendingAsyncDependencies == 0 {
			if ready = append(ready, parent); !parent.hasTLA {
				ready = parent.gatherAvailableAncestors(ready)
			}
		}
	}
	return ready
}

func (m *Module) asyncModuleExecutionRejected(reason goja.Value) {
	if m.status == evaluated {
		return
	}
	m.status, m.failure = evaluated, reason
	if !m.system.ImportersRejectFirst {
		m.reject()
	}
	for _, parent := range m.asyncParents {
		parent.asyncModuleExecutionRejected(reason)
	}
	if m.system.ImportersRejectFirst {
		m.reject()
	}
}

func (m *Module) reject() {
	if m.topLevel != nil {
		m.system.Promises.Reject(m.topLevel, m.failure)
	}
}
