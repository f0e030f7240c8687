package history

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"time"
)

// A Cache is the good answers in a [State].
type Cache struct {
	earlier, all map[string]int64
	now          int64
}

// Cache drops the answers that are older than maxAge, and returns the rest.
func (s *State) Cache(maxAge time.Duration) *Cache {
	if s.content.Good == nil {
		s.content.Good = map[string]int64{}
	}
	maps.DeleteFunc(s.content.Good, func(_ string, seen int64) bool {
		age := s.now.Sub(time.Unix(seen, 0))
		return age < 0 || age >= maxAge
	})
	return &Cache{maps.Clone(s.content.Good), s.content.Good, s.now.Unix()}
}

// Has reports whether a link worked in an earlier run.
func (c *Cache) Has(url string) bool { return c.earlier[digest(url)] != 0 }

// Add notes that a link works.
func (c *Cache) Add(url string) { c.all[digest(url)] = c.now }

// digest keeps the tokens in URLs out of the file.
func digest(url string) string {
	sum := sha256.Sum256([]byte(url))
	return hex.EncodeToString(sum[:12])
}
