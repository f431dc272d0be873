package hosts

import "cmp"

// Covers reports whether s says nothing that other does not. The empty Spec covers every host.
func (s Spec) Covers(other Spec) bool {
	sameName := s.Name == "" || s.Name == other.Name || s.Name == nodeFamily && other.Name != "" && !other.IsBrowser()
	return sameName && (s.Version == "" || s.Version == other.Version)
}

// Suits reports whether what holds for s holds for a host that is asked for, whose missing version is the default.
func (s Spec) Suits(asked Spec) bool {
	asked = asked.Narrowed(Spec{Name: s.Name})
	if !asked.IsBrowser() {
		asked.Version = cmp.Or(asked.Version, kindOf(nodeCJS).Default)
	}
	return s.Covers(asked)
}

// Narrowed fills in what s leaves open.
func (s Spec) Narrowed(by Spec) Spec {
	if s.Name == nodeFamily && by.Name != "" && !by.IsBrowser() {
		s.Name = by.Name
	}
	s.Version = cmp.Or(s.Version, by.Version)
	return s
}

// Rivals lists the hosts that an answer which is wrong on s may have been written for, the likeliest first.
func (s Spec) Rivals() (rivals []Spec) {
	node, web := kindOf(nodeCJS), Spec{Name: browser}
	if s.Name == nodeESM || s.Name == browserModule {
		node, web.Name = kindOf(nodeESM), browserModule
	}
	all := []Spec{{nodeCJS, node.Default}, {nodeESM, node.Default}, web}
	for _, version := range node.Versions {
		if version != node.Default {
			all = append(all, Spec{node.Name, version})
		}
	}
	for _, spec := range append(all, Browsers(web)...) {
		if spec != s {
			rivals = append(rivals, spec)
		}
	}
	return rivals
}

// Dialects lists the other hosts on which the same code may have other values: a browser's script, and modules, which are strict.
func (s Spec) Dialects() (others []Spec) {
	for _, name := range []string{browser, browserModule, nodeESM} {
		if name != s.Name && (name != nodeESM || !s.IsBrowser()) {
			others = append(others, Spec{name, kindOf(name).Default})
		}
	}
	return others
}

// Order says that an answer is this host's order.
func (s Spec) Order() string {
	whose := "Node " + s.Version + "'s order"
	switch {
	case s.Name == nodeESM:
		whose = "the order of Node " + s.Version + " as an ES module"
	case s.Name == nodeCJS && s.Version == kindOf(nodeCJS).Default:
		whose = "the order of Node " + s.Version + " as a CommonJS script"
	case s.IsBrowser():
		whose = map[string]string{"": "a browser", "chromium": "Chromium", "firefox": "Firefox"}[s.Version] + "'s order"
	}
	return "this is " + whose + " (--host=" + s.String() + ")"
}
