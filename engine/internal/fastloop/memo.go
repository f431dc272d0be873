package fastloop

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"sync"

	"evloop/engine/internal/libm"
)

const (
	// memoWork is the least work that is worth remembering.
	memoWork = 1 << 12
	// memoBytes bounds the memo, in which an entry takes about entryBytes besides its numbers.
	memoBytes, entryBytes = 32 << 20, 200
)

type memoKey struct {
	program *program
	values  string
	random  rand.PCG
	library libm.Library
}

// memo spares a search the same loop on every schedule, and a recursion the same large call. A job is a pure function,
// so only real time shows whether it was found here.
var memo = struct {
	sync.RWMutex
	outcomes map[memoKey]*outcome
	bytes    int
}{outcomes: map[memoKey]*outcome{}}

// run returns the outcome and, if that is large enough to be remembered, a name for the job that is not 0.
func (j job) run() (done *outcome, name uint64) {
	values := binary.AppendUvarint(make([]byte, 0, 128), uint64(j.program.routines[0].closure.unit.offset))
	for _, value := range j.values {
		values = binary.LittleEndian.AppendUint64(values, math.Float64bits(value))
	}
	key := memoKey{j.program, string(values), j.random, j.library}
	memo.RLock()
	done = memo.outcomes[key]
	memo.RUnlock()
	if done == nil {
		if done = j.compute(); done.size() < memoWork {
			return done, 0
		}
		remember(key, done)
	}
	hash := fnv.New64a()
	hash.Write(binary.LittleEndian.AppendUint64(values, j.random.Uint64()))
	return done, hash.Sum64() | 1
}

func remember(key memoKey, done *outcome) {
	memo.Lock()
	defer memo.Unlock()
	if memo.bytes >= memoBytes {
		clear(memo.outcomes)
		memo.bytes = 0
	}
	memo.outcomes[key] = done
	memo.bytes += entryBytes + 2*len(key.values)
}

func (o *outcome) size() int64 { return o.Iterations + o.Calls + o.undone }
