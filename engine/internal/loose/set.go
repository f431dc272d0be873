package loose

import (
	"iter"
	"math/bits"
)

// set holds indexes of events.
type set []uint64

func (s set) has(i int) bool { return i/64 < len(s) && s[i/64]&(1<<(i%64)) != 0 }

func (s *set) grow(words int) {
	if words > len(*s) {
		*s = append(*s, make(set, words-len(*s))...)
	}
}

func (s *set) add(i int) {
	s.grow(i/64 + 1)
	(*s)[i/64] |= 1 << (i % 64)
}

func (s *set) join(other set) {
	s.grow(len(other))
	for i, word := range other {
		(*s)[i] |= word
	}
}

// last returns -1 for an empty set.
func (s set) last() int {
	for i := range s.backward() {
		return i
	}
	return -1
}

func (s set) backward() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := len(s) - 1; i >= 0; i-- {
			for word := s[i]; word != 0; {
				bit := bits.Len64(word) - 1
				if word &^= 1 << bit; !yield(i*64 + bit) {
					return
				}
			}
		}
	}
}
