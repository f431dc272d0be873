// Package fingerprint is the hash that schedule tokens hold, so its results must never change.
package fingerprint

// Mix is a step of FNV-1a on a whole word.
func Mix(hash, value uint64) uint64 {
	const prime, offset = 0x100000001b3, 0xcbf29ce484222325
	hash = (hash ^ offset ^ value) * prime
	return hash ^ hash>>29
}

// MixText adds a text, and a mark for its end.
func MixText(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = Mix(hash, uint64(text[i]))
	}
	return Mix(hash, 1<<8)
}
