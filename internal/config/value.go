// Package config reads the configs and front matter of checked projects as plain values. It never runs them.
package config

import (
	"fmt"
	"strings"
)

// A Value is a scalar, a list or a table. The zero Value is absent, and so is all that is looked up in it.
type Value struct {
	Kind Kind
	// Text is a scalar as it is written, or the tag of a computed value in YAML, whose arguments are its Items.
	Text string
	// Items are those of a list or a table. In a table each has a Key.
	Items []Value
	Key   string
	// Line counts from 1, and is 0 if the parser does not tell.
	Line int
}

// A Kind says what a value is.
type Kind uint8

// The kinds.
const (
	Absent Kind = iota
	Scalar
	List
	Table
	// Computed is there, but only running the config would tell its value.
	Computed
)

// Get returns the value at a path of keys. A key that is not there as given may have other capitals.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		var found Value
		for _, item := range v.Items {
			if item.Key == key || found.Key != key && strings.EqualFold(item.Key, key) {
				found = item
			}
		}
		v = found
	}
	return v
}

// Exists reports whether the value is there.
func (v Value) Exists() bool { return v.Kind != Absent }

// Or returns the text of a scalar, or else the fallback.
func (v Value) Or(fallback string) string {
	if v.Kind == Scalar {
		return v.Text
	}
	return fallback
}

// IsTrue and IsFalse are both false for a value that is no boolean.
func (v Value) IsTrue() bool {
	return strings.EqualFold(v.Text, "true") || strings.EqualFold(v.Text, "yes")
}

// IsFalse reports whether the value is the boolean false.
func (v Value) IsFalse() bool {
	return strings.EqualFold(v.Text, "false") || strings.EqualFold(v.Text, "no")
}

// Texts returns the scalars of a list, or a scalar alone.
func (v Value) Texts() (texts []string) {
	if v.Kind == Scalar {
		return []string{v.Text}
	}
	for _, item := range v.Items {
		if item.Kind == Scalar {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// An Error says why a text cannot be parsed.
type Error struct {
	Line    int
	Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

// A Parser reads one language, from UTF-8. Its error is an [*Error].
type Parser func(text []byte) (Value, error)
