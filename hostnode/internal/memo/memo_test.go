package memo

import "testing"

func TestCacheComputesOnceAndHandsOutCopies(t *testing.T) {
	c, computed := Cache{Capacity: 1 << 10}, 0
	for range 3 {
		result, err := c.Get("a", func() ([]byte, error) { computed++; return []byte("key"), nil })
		if err != nil || string(result) != "key" {
			t.Fatalf("got %q, %v", result, err)
		}
		clear(result)
	}
	if computed != 1 {
		t.Errorf("computed %d times, want 1", computed)
	}
}

func TestCacheKeepsToItsCapacity(t *testing.T) {
	c := Cache{Capacity: 1 << 10}
	for size := range 2000 {
		result, _ := c.Get(string(rune(size)), func() ([]byte, error) { return make([]byte, size), nil })
		if len(result) != size || c.size > c.Capacity {
			t.Fatalf("a result of %d bytes came back as %d, with %d bytes held", size, len(result), c.size)
		}
	}
}
