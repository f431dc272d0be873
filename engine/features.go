package engine

// feature is a part of the language that an agent sets up only when code that names it is about to run.
// A search starts thousands of agents, and a snippet names few of the built-ins.
type feature struct {
	names []string
	// snippetOnly is set when a built-in library's mention does not count.
	snippetOnly bool
	install     func(*Agent)
}

// features is filled by init, since installing one can run a library, which consults the list.
var features []feature

func init() {
	for _, each := range intrinsics() {
		features = append(features, each.feature())
	}
	features = append(features, languageFeatures()...)
}

func (a *Agent) installFeatures(script *script) {
	if a.installed == nil {
		a.installed = make([]bool, len(features))
	}
	for _, i := range script.features {
		if !a.installed[i] {
			a.installed[i] = true
			features[i].install(a)
		}
	}
}

// featuresNamed lists, by index, the features that code with these names needs. Code in eval may need any.
func featuresNamed(names map[string]bool, builtin bool) (needed []int) {
	for i, each := range features {
		named := names["eval"] && !builtin
		for _, name := range each.names {
			named = named || names[name]
		}
		if named && (!builtin || !each.snippetOnly) {
			needed = append(needed, i)
		}
	}
	return needed
}
