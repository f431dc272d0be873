// Package memo shares the results of slow computations between runs, since a search repeats a run thousands of times.
package memo

import (
	"bytes"
	"crypto/sha256"
	"sync"
)

// entryOverhead is roughly what an entry takes besides its result.
const entryOverhead = 100

// Cache remembers the results of a pure function, and forgets them all when it is full.
type Cache struct {
	// Capacity is in bytes.
	Capacity int

	mutex   sync.Mutex
	results map[[sha256.Size]byte][]byte
	size    int
}

// Get returns bytes that the caller may change.
func (c *Cache) Get(arguments string, compute func() ([]byte, error)) ([]byte, error) {
	key := sha256.Sum256([]byte(arguments))
	c.mutex.Lock()
	result, ok := c.results[key]
	c.mutex.Unlock()
	if ok {
		return bytes.Clone(result), nil
	}

	result, err := compute()
	size := len(result) + entryOverhead
	if err != nil || size > c.Capacity {
		return result, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.results == nil || c.size+size > c.Capacity {
		c.results, c.size = map[[sha256.Size]byte][]byte{}, 0
	}
	c.results[key] = bytes.Clone(result)
	c.size += size
	return result, nil
}
