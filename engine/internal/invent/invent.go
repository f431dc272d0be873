// Package invent hands out the values that evloop makes up, and keeps a ledger of which kinds a run has had.
// Package madeup says how such values are kept from passing for facts.
package invent

import (
	"math"
	"math/rand/v2"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/work"
	"evloop/engine/surface"
)

// Ledger is what the agents of one run have made up.
type Ledger struct {
	madeup.Variation
	// Used holds the kinds that the run has had. IsHeld means that code has had one, where console.time only prints one.
	Used   madeup.Set
	IsHeld bool
	count  int
	// lastDraw is the latest use of Chance.
	lastDraw madeup.Draw
	// Delays holds the draws that have become the range of a delay. It is nil in a run where none may.
	Delays madeup.Draws
	// FirstUses, Tags and ids are nil unless the code is audited.
	FirstUses map[madeup.Kind]snippet.Position
	Tags      *madeup.Tags
	ids       map[identifier]*madeup.Unknown
	Hasher    madeup.Hasher
	// Source is the state of Math.random.
	Source *rand.PCG
	random *rand.Rand
}

type identifier struct {
	kind madeup.Kind
	madeup.Range
}

// NewLedger starts a run's ledger.
func NewLedger(seed uint64, variation madeup.Variation, isAudited bool) *Ledger {
	l := &Ledger{Variation: variation, Source: rand.NewPCG(seed, 0)}
	if l.random = rand.New(l.Source); isAudited {
		l.Tags, l.ids, l.FirstUses = madeup.NewTags(), map[identifier]*madeup.Unknown{}, map[madeup.Kind]snippet.Position{}
	}
	return l
}

// IsAudited reports whether the run's code is compiled to report what it looks at.
func (l *Ledger) IsAudited() bool { return l.Tags != nil }

// Inventor makes up values for one agent. It implements engine.Inventions.
type Inventor struct {
	*Ledger
	Thread *sched.Thread
	Realm  *js.Realm
}

// Use comes before each use of a made-up value, and says which one to use.
func (v *Inventor) Use(kind madeup.Kind) madeup.World {
	if _, known := v.FirstUses[kind]; !known && v.FirstUses != nil {
		v.FirstUses[kind] = v.Thread.Code.Position()
	}
	v.Used, v.IsHeld, v.count = v.Used|madeup.Only(kind), true, v.count+1
	if kind != madeup.Chance {
		return v.WorldOf(kind)
	}
	v.lastDraw = madeup.Draw{Index: v.lastDraw.Index + 1}
	return v.worldOfDraw()
}

func (l *Ledger) worldOfDraw() madeup.World {
	if l.Draws != nil && !l.Draws[l.lastDraw.Index] {
		return madeup.Shown
	}
	return l.WorldOf(madeup.Chance)
}

func (v *Inventor) MakeUp(kind madeup.Kind, within madeup.Range) goja.Value {
	if kind == madeup.Memory {
		v.Thread.Clock.Work(work.Format, 1)
	}
	number := v.Realm.ToValue(within.In(v.Use(kind), kind, v.count))
	if v.Tags == nil {
		return number
	}
	unknown := v.ids[identifier{kind, within}]
	if unknown == nil {
		unknown = &madeup.Unknown{Kind: kind, Least: float64(within.Least), Most: float64(within.Most)}
		if kind == madeup.Chance {
			unknown.Draw = &madeup.Draw{Index: v.lastDraw.Index, Shown: float64(within.Shown), IsWhole: true}
		}
		if kind.Identifies() {
			v.ids[identifier{kind, within}] = unknown
		}
	}
	return v.Tags.Tag(number, unknown.Quantity())
}

func (v *Inventor) Tag(kind madeup.Kind, number, least, most int) goja.Value {
	unknown := madeup.Unknown{Kind: kind, Least: float64(least), Most: float64(most)}
	return v.Tags.Tag(v.Realm.ToValue(number), unknown.Quantity())
}

func (v *Inventor) SteeredBy(kind madeup.Kind) {
	if v.Thread.Run.Doubt == "" {
		v.Thread.Reporter.Doubt(madeup.Only(kind).Steer(v.Thread.Where()))
	}
}

// almostOne is the greatest random number.
const almostOne = 1 - 0x1p-53

func (v *Inventor) Random() float64 {
	number, world := v.random.Float64(), v.Use(madeup.Chance)
	v.lastDraw.Shown = number
	another := func() float64 { return rand.New(rand.NewPCG(math.Float64bits(number), uint64(world))).Float64() }
	if world != madeup.Shown && v.Reference != nil && v.Reference.IDs[v.lastDraw.Index] != 0 {
		switch radix := v.Reference.IDs[v.lastDraw.Index]; world {
		case madeup.Low:
			return madeup.Shortened(another(), radix)
		case madeup.High:
			return madeup.AsIndex(another(), radix, v.lastDraw.Index)
		default:
			return another()
		}
	}
	// The extremes leave a few digits to chance, so that draws still differ.
	switch world {
	case madeup.Other:
		return another()
	case madeup.Low:
		return number * 0x1p-32
	case madeup.High:
		return almostOne - number*0x1p-32
	default:
		return number
	}
}

func (v *Inventor) RandomByte() byte {
	// A value of many bytes would be the same each time if all were extreme.
	const extremeBytes = 8
	number := v.Random()
	if v.count > extremeBytes && v.worldOfDraw() > madeup.Other {
		return byte(uint64(number * 0x1p40))
	}
	return byte(number * 256)
}

func (v *Inventor) NameRandomly(name string) {
	if v.IsAudited() {
		v.Hasher.AddName(name)
	}
}

// TagRandom is for the result of Math.random.
func (v *Inventor) TagRandom(number goja.Value) goja.Value {
	v.Hasher.AddDraw(v.lastDraw.Index, number.ToFloat())
	return v.Tags.Tag(number, (&madeup.Unknown{Kind: madeup.Chance, Most: almostOne, Draw: new(v.lastDraw)}).Quantity())
}

// Inexact makes the value of a result of Math whose last digit the host may give otherwise.
func (v *Inventor) Inexact(result float64) goja.Value {
	below, above := math.Nextafter(result, math.Inf(-1)), math.Nextafter(result, math.Inf(1))
	switch v.Use(madeup.LastDigit) {
	case madeup.Low:
		result = below
	case madeup.High:
		result = above
	case madeup.Other:
		// Two results that err alike would cancel in a quotient.
		result = [...]float64{below, above}[v.count%2]
	default:
	}
	return v.Tags.Tag(v.Realm.ToValue(result), (&madeup.Unknown{Kind: madeup.LastDigit, Least: below, Most: above}).Quantity())
}

// Exports is "engine/made-up". A kind is one of the keys in package madeup.
func (v *Inventor) Exports(lazily surface.Definer) goja.Value {
	type call = goja.FunctionCall
	realm, exports := v.Realm, v.Realm.NewObject()
	kindOf := func(c call) madeup.Kind { return madeup.KindNamed(c.Argument(0).String()) }
	// number(kind, shown, least, most)
	realm.Method(exports, "number", 4, func(c call) goja.Value {
		return v.MakeUp(kindOf(c), madeup.Range{Shown: c.Argument(1).ToInteger(), Least: c.Argument(2).ToInteger(), Most: c.Argument(3).ToInteger()})
	})
	// oneOf(kind, shown, ...others) takes a value for each world, or one for all the others.
	realm.Method(exports, "oneOf", 3, func(c call) goja.Value {
		return c.Argument(min(1+int(v.Use(kindOf(c))), len(c.Arguments)-1))
	})
	// integer(least, most) is a random one.
	realm.Method(exports, "integer", 2, func(c call) goja.Value {
		least, most := c.Argument(0).ToInteger(), c.Argument(1).ToInteger()
		return v.MakeUp(madeup.Chance, madeup.Range{Least: least, Shown: least + int64(v.random.Float64()*float64(most-least+1)), Most: most})
	})
	realm.Method(exports, "randomByte", 0, func(call) goja.Value { return realm.ToValue(v.RandomByte()) })
	realm.Method(exports, "name", 1, func(c call) goja.Value {
		v.NameRandomly(c.Argument(0).String())
		return c.Argument(0)
	})
	realm.Method(exports, "assume", 1, func(c call) goja.Value {
		v.Thread.Reporter.Assume(c.Argument(0).String())
		return goja.Undefined()
	})
	realm.Method(exports, "steers", 1, func(c call) goja.Value {
		v.SteeredBy(kindOf(c))
		return goja.Undefined()
	})
	// onFirstRead(object, name, make) keeps a value that nobody reads from being made up.
	realm.Method(exports, "onFirstRead", 3, func(c call) goja.Value {
		create := c.Argument(2)
		lazily.DefineLazily(c.Argument(0).(*goja.Object), c.Argument(1).String(), true, func() goja.Value { return realm.Call(create, nil) })
		return goja.Undefined()
	})
	return exports
}
