package engine

import (
	"math"
	"math/rand/v2"

	"github.com/dop251/goja"

	"evloop/engine/internal/madeup"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/work"
)

// Invention is a kind of value that evloop makes up. Package madeup says how such values are kept from passing for facts.
type Invention = madeup.Kind

// The inventions that hosts ask for from Go. Libraries have "engine/made-up".
const (
	TimerID    = madeup.TimerID
	FreePort   = madeup.Port
	Descriptor = madeup.Descriptor
	PipeRoom   = madeup.PipeRoom
)

// MadeUpRange is the whole numbers that something can really be, and the one to show.
type MadeUpRange = madeup.Range

// inventions is what a run has made up.
type inventions struct {
	kinds madeup.Set
	// isHeld means that code has had such a value, where console.time only prints one.
	isHeld bool
	count  int
	// firstUses says where each kind was first asked for.
	firstUses map[Invention]promise.Origin
	// tags, ids and firstUses are nil unless the code is audited.
	tags *madeup.Tags
	ids  map[identifier]*madeup.Unknown
}

type identifier struct {
	kind Invention
	madeup.Range
}

// variation names the world in which a run makes up some kinds of value. The others are as shown.
type variation struct {
	kinds madeup.Set
	world madeup.World
	// of is the run that is being audited.
	of           *run
	coincidences *madeup.Coincidences[promise.Origin]
}

func (v variation) worldOf(kind Invention) madeup.World {
	if v.kinds.Has(kind) {
		return v.world
	}
	return madeup.Shown
}

// makeUp comes before each use of a made-up value, and says which one to use.
func (a *agent) makeUp(kind Invention) madeup.World {
	made := &a.run.madeUp
	if _, known := made.firstUses[kind]; !known && made.firstUses != nil {
		made.firstUses[kind] = a.line()
	}
	made.kinds, made.isHeld, made.count = made.kinds|madeup.Only(kind), true, made.count+1
	return a.run.variation.worldOf(kind)
}

// MakeUp returns a number that a real run would have otherwise. An id is the same whenever it is asked for alike.
func (a *agent) MakeUp(kind Invention, within MadeUpRange) goja.Value {
	if kind == madeup.Memory {
		a.Work(work.Format, 1)
	}
	made := &a.run.madeUp
	number := a.realm.ToValue(within.In(a.makeUp(kind), kind, made.count))
	if made.tags == nil {
		return number
	}
	unknown := made.ids[identifier{kind, within}]
	if unknown == nil {
		unknown = &madeup.Unknown{Kind: kind, Least: float64(within.Least), Most: float64(within.Most)}
		if kind.Identifies() {
			made.ids[identifier{kind, within}] = unknown
		}
	}
	return made.tags.Tag(number, unknown.Quantity())
}

// TagMadeUp is for a number that the host has chosen with the help of MakeUp, and that stays within these bounds.
func (a *agent) Tag(kind Invention, number, least, most int) goja.Value {
	unknown := madeup.Unknown{Kind: kind, Least: float64(least), Most: float64(most)}
	return a.run.madeUp.tags.Tag(a.realm.ToValue(number), unknown.Quantity())
}

// SteeredBy is Doubt for a use of a made-up value whose effect no other world could show.
func (a *agent) SteeredBy(kind Invention) {
	if a.run.doubt == "" {
		a.Doubt(a.run.steeredBy(madeup.Only(kind), a.here()))
	}
}

// almostOne is the greatest random number.
const almostOne = 1 - 0x1p-53

// Random returns the next seeded number in [0, 1). It is made up, like any other that MakeUp gives.
func (a *agent) Random() float64 {
	number := a.run.random.Float64()
	// The extremes leave a few digits to chance, so that ids still differ.
	switch a.makeUp(madeup.Chance) {
	case madeup.Other:
		return rand.New(rand.NewPCG(math.Float64bits(number), 1)).Float64()
	case madeup.Low:
		return number * 0x1p-32
	case madeup.High:
		return almostOne - number*0x1p-32
	default:
		return number
	}
}

// RandomByte is for a value of many bytes, which would be the same each time if all were extreme.
func (a *agent) RandomByte() byte {
	const extremeBytes = 8
	number := a.Random()
	if a.run.madeUp.count > extremeBytes && a.run.variation.worldOf(madeup.Chance) > madeup.Other {
		return byte(uint64(number * 0x1p40))
	}
	return byte(number * 256)
}

// NameRandomly is told of a text of random bytes that only tells things apart, and so may be a key or part of a path.
func (a *agent) NameRandomly(name string) {
	if a.run.isAudited {
		a.run.looks.hasher.AddName(name)
	}
}

func (a *agent) tagRandom(number goja.Value) goja.Value {
	return a.run.madeUp.tags.Tag(number, (&madeup.Unknown{Kind: madeup.Chance, Most: almostOne}).Quantity())
}

// inexact makes the value of a result of Math whose last digit the host may give otherwise.
func (a *agent) inexact(result float64) goja.Value {
	below, above := math.Nextafter(result, math.Inf(-1)), math.Nextafter(result, math.Inf(1))
	switch a.makeUp(madeup.LastDigit) {
	case madeup.Low:
		result = below
	case madeup.High:
		result = above
	case madeup.Other:
		// Two results that err alike would cancel in a quotient.
		result = [...]float64{below, above}[a.run.madeUp.count%2]
	default:
	}
	return a.run.madeUp.tags.Tag(a.realm.ToValue(result), (&madeup.Unknown{Kind: madeup.LastDigit, Least: below, Most: above}).Quantity())
}

// madeUpExports is "engine/made-up". A kind is one of the keys in package madeup.
func (a *agent) madeUpExports() goja.Value {
	type call = goja.FunctionCall
	realm, exports := a.realm, a.realm.NewObject()
	kindOf := func(c call) Invention { return madeup.KindNamed(c.Argument(0).String()) }
	// number(kind, shown, least, most)
	realm.Method(exports, "number", 4, func(c call) goja.Value {
		return a.MakeUp(kindOf(c), MadeUpRange{Shown: c.Argument(1).ToInteger(), Least: c.Argument(2).ToInteger(), Most: c.Argument(3).ToInteger()})
	})
	// oneOf(kind, shown, ...others) takes a value for each world, or one for all the others.
	realm.Method(exports, "oneOf", 3, func(c call) goja.Value {
		return c.Argument(min(1+int(a.makeUp(kindOf(c))), len(c.Arguments)-1))
	})
	// integer(least, most) is a random one.
	realm.Method(exports, "integer", 2, func(c call) goja.Value {
		least, most := c.Argument(0).ToInteger(), c.Argument(1).ToInteger()
		return a.MakeUp(madeup.Chance, MadeUpRange{Least: least, Shown: least + int64(a.run.random.Float64()*float64(most-least+1)), Most: most})
	})
	realm.Method(exports, "randomByte", 0, func(call) goja.Value { return realm.ToValue(a.RandomByte()) })
	realm.Method(exports, "name", 1, func(c call) goja.Value {
		a.NameRandomly(c.Argument(0).String())
		return c.Argument(0)
	})
	realm.Method(exports, "assume", 1, func(c call) goja.Value {
		a.Assume(c.Argument(0).String())
		return goja.Undefined()
	})
	realm.Method(exports, "steers", 1, func(c call) goja.Value {
		a.SteeredBy(kindOf(c))
		return goja.Undefined()
	})
	// onFirstRead(object, name, make) keeps a value that nobody reads from being made up.
	realm.Method(exports, "onFirstRead", 3, func(c call) goja.Value {
		create := c.Argument(2)
		a.DefineLazily(c.Argument(0).(*goja.Object), c.Argument(1).String(), true, func() goja.Value { return a.Call(create, nil) })
		return goja.Undefined()
	})
	return exports
}
