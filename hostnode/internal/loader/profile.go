package loader

// pipeline is the shape of the promises through which a release loads an ES module.
type pipeline int

const (
	// noModules rejects every import().
	noModules pipeline = iota
	// pooledAndTranslated reads on the thread pool, and makes each module in an asynchronous function.
	pooledAndTranslated
	// pooled reads on the thread pool.
	pooled
	// linkedLater reads at once, and finds a module's dependencies in microtasks.
	linkedLater
	// linkedAtOnce reads the whole graph within the call of import().
	linkedAtOnce
)

func (p pipeline) usesPool() bool { return p == pooledAndTranslated || p == pooled }

// profile is how a release's loaders differ from the others'.
type profile struct {
	pipeline pipeline
	// tracesImports puts one more asynchronous function around an import, the entry's too.
	tracesImports bool
	// wrapsCommonJSImports makes import() in CommonJS await the loader once more.
	wrapsCommonJSImports bool

	// readsManifests means that "type", "exports" and "imports" count.
	readsManifests      bool
	hasNodeScheme       bool
	requiresModules     bool
	detectsModuleSyntax bool
	stripsTypes         bool
	acceptsAssertKey    bool
	warnsOfCycles       bool
	exportsWholeObject  bool
	metaHasPaths        bool
	metaHasMain         bool

	// legacyModuleObject has an own parent and no path.
	legacyModuleObject bool
	listsRequireStack  bool
	quotesImportHint   bool
	schemes            string
	missingTypeCode    string
	missingTypeText    string
	wrongTypeCode      string
	// asyncGraphText takes the required file and its parent.
	asyncGraphText string
	// ambiguous is how the release treats a CommonJS name that a module with top-level await uses.
	ambiguous ambiguity
}

type ambiguity int

const (
	notAmbiguous ambiguity = iota
	blamesRequire
	blamesTheName
)

func profileOf(major int) profile {
	return profile{
		pipeline: since(major, []change[pipeline]{
			{18, pooledAndTranslated}, {20, pooled}, {22, linkedLater}, {24, linkedAtOnce},
		}),
		tracesImports:        major >= 22,
		wrapsCommonJSImports: major < 20,

		readsManifests:      major >= 18,
		hasNodeScheme:       major >= 18,
		requiresModules:     major >= 20,
		detectsModuleSyntax: major >= 20,
		stripsTypes:         major >= 22,
		acceptsAssertKey:    major < 22,
		warnsOfCycles:       major >= 18,
		exportsWholeObject:  major >= 24,
		metaHasPaths:        major >= 20,
		metaHasMain:         major >= 22,

		legacyModuleObject: major < 18,
		listsRequireStack:  major >= 18,
		quotesImportHint:   major >= 20,
		schemes:            since(major, []change[string]{{18, "file, data, and node"}, {22, "file and data"}}),
		missingTypeCode: since(major, []change[string]{
			{18, "ERR_IMPORT_ASSERTION_TYPE_MISSING"}, {22, "ERR_IMPORT_ATTRIBUTE_MISSING"},
		}),
		missingTypeText: since(major, []change[string]{{18, `type "json"`}, {22, `"type: json"`}}),
		wrongTypeCode: since(major, []change[string]{
			{18, "ERR_IMPORT_ASSERTION_TYPE_FAILED"}, {22, "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE"},
		}),
		asyncGraphText: since(major, []change[string]{
			{20, "\n  From %[2]s \n  Requiring %[1]s "}, {26, "\nRequired module: %[1]s\nRequire stack:\n- %[2]s"},
		}),
		ambiguous: since(major, []change[ambiguity]{{22, blamesRequire}, {24, blamesTheName}}),
	}
}

// change is a value that holds from a major version on.
type change[T any] struct {
	major int
	value T
}

func since[T any](major int, changes []change[T]) (value T) {
	for _, each := range changes {
		if each.major <= major {
			value = each.value
		}
	}
	return value
}
