package cryptonative

import (
	"bytes"
	"crypto/sha256"
	"sync"
)

// derivedKeys is shared by all runs: a key is slow to derive by design, and a search repeats a run thousands of times.
var derivedKeys = cache{capacity: 16 << 20}

// entryOverhead is roughly what an entry takes besides its result.
const entryOverhead = 100

// cache remembers the results of a pure function, and forgets them all when it is full.
type cache struct {
	capacity int

	mutex   sync.Mutex
	results map[[sha256.Size]byte][]byte
	size    int
}

// get returns bytes that the caller may change.
func (c *cache) get(arguments string, compute func() ([]byte, error)) ([]byte, error) {
	key := sha256.Sum256([]byte(arguments))
	c.mutex.Lock()
	result, ok := c.results[key]
	c.mutex.Unlock()
	if ok {
		return bytes.Clone(result), nil
	}

	result, err := compute()
	size := len(result) + entryOverhead
	if err != nil || size > c.capacity {
		return result, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.results == nil || c.size+size > c.capacity {
		c.results, c.size = map[[sha256.Size]byte][]byte{}, 0
	}
	c.results[key] = bytes.Clone(result)
	c.size += size
	return result, nil
}
