package overlay

import "slices"

// Manner is a way to use a Subject.
type Manner int

// The order of two uses matters unless both read or both add.
const (
	Reads Manner = iota
	Changes
	// addsTo is for the list of a folder's entries, and covers removing too.
	addsTo
	manners
)

func (m Manner) isAtOddsWith(other Manner) bool { return m != other || m == Changes }

// Subject is something that a call can depend on, such as a name in a folder or a file's content. The zero value is ready to use.
type Subject struct {
	*cells
	// holders counts the open drafts that have used it.
	holders []holders
}

type holders struct {
	view   *Tree
	manner Manner
	count  int
}

type use struct {
	subject *Subject
	manner  Manner
}

// Overlap says that a call is about to make a use which is at odds with one of an open Draft's.
type Overlap struct {
	// Name is that of the file, as the call knows it.
	Name string
	// IsForeign means that the call is made through another view.
	IsForeign bool
}

// Draft is work that is done ahead of its time. Until it ends, its view is told of each Overlap with it.
type Draft struct {
	view *Tree
	uses map[use]bool
	undo []func()
	// since is when it was opened, on the count of store.directUses.
	since    int
	isCoarse bool
}

// OnOverlap sets the function that is told. It may take drafts back and make calls of its own.
func (t *Tree) OnOverlap(tell func(Overlap)) { t.tell = tell }

// NewDraft opens a draft.
func (t *Tree) NewDraft() *Draft { return &Draft{view: t, uses: map[use]bool{}, since: t.directUses} }

// Do makes the calls in work part of the draft.
func (d *Draft) Do(work func()) {
	outer := d.view.draft
	defer func() { d.view.draft = outer }()
	d.view.draft = d
	work()
}

// TakeBack undoes the draft's changes. Nothing that has been done since may be at odds with them.
func (d *Draft) TakeBack() {
	for _, undo := range slices.Backward(d.undo) {
		undo()
	}
	d.undo = nil
}

// End lets the changes stand.
func (d *Draft) End() {
	for u := range d.uses {
		d.view.holdersOf(u).count--
		d.view.held--
		d.view.leaveFootprintOfEnd(u)
	}
	clear(d.uses)
	d.undo = nil
}

// OnTakeBack is for a change that is being made, in case that is part of a draft.
func (t *Tree) OnTakeBack(undo func()) {
	if t.draft != nil {
		t.draft.undo = append(t.draft.undo, undo)
	}
}

func (t *Tree) holdersOf(u use) *holders {
	all := &u.subject.holders
	i := slices.IndexFunc(*all, func(h holders) bool { return h.view == t && h.manner == u.manner })
	if i < 0 {
		i, *all = len(*all), append(*all, holders{view: t, manner: u.manner})
	}
	return &(*all)[i]
}

func (t *Tree) isWatched() bool { return t.held > 0 || t.draft != nil || t.footprint != nil }

// Use comes before each use of a subject.
func (t *Tree) Use(subject *Subject, manner Manner, name string) {
	if t.footprint != nil {
		t.leaveFootprint(subject, manner, name)
	}
	for _, h := range subject.holders {
		if h.view == t && t.draft != nil && t.draft.uses[use{subject, h.manner}] {
			h.count--
		}
		if h.count > 0 && manner.isAtOddsWith(h.manner) && (t.footprint == nil || t.isDirect()) {
			h.view.tell(Overlap{name, h.view != t})
		}
	}
	if u := (use{subject, manner}); t.draft != nil && !t.draft.uses[u] {
		t.draft.uses[u] = true
		t.holdersOf(u).count++
		t.held++
	}
}

func (t *Tree) useEntry(folder *node, name string, manner Manner) {
	if !t.isWatched() {
		return
	}
	if folder.entries == nil {
		folder.entries = map[string]*Subject{}
	}
	if folder.entries[name] == nil {
		folder.entries[name] = &Subject{}
	}
	t.Use(folder.entries[name], manner, name)
}

// setEntry is every change that a call makes to a folder. A nil child removes the name.
func (t *Tree) setEntry(at place, child *node) {
	folder, name := at.folder(), at.name()
	t.useEntry(folder, name, Changes)
	t.Use(&folder.content, addsTo, name)
	old, wasSeen := folder.children[name]
	folder.put(name, child)
	t.OnTakeBack(func() {
		if folder.children[name] = old; !wasSeen {
			delete(folder.children, name)
		}
	})
}

// changeContent comes before every change to a file. It is told which bytes will be overwritten in place.
func (t *Tree) changeContent(file *node, name string, from, to int64) {
	if t.Use(&file.content, Changes, name); t.draft == nil {
		return
	}
	source, data, modified := file.source, file.data, file.modified
	overwritten := data[min(from, int64(len(data))):min(to, int64(len(data)))]
	saved := slices.Clone(overwritten)
	t.OnTakeBack(func() {
		copy(overwritten, saved)
		file.source, file.data, file.modified = source, data, modified
	})
}
