package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// An assignment is one key of a TOML file, with its tables before it and its values as flags have them.
type assignment struct {
	key    []string
	values []string
	line   int
}

// parseTOML keeps the line of each key, which decoding into a struct would lose.
func parseTOML(file, text string) (all []assignment, err error) {
	if err := toml.Unmarshal([]byte(text), &struct{}{}); err != nil {
		line := 1
		if invalid, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = invalid.Position()
		}
		return nil, fmt.Errorf("%s:%d: it is not valid TOML: %s", file, line, strings.TrimPrefix(err.Error(), "toml: "))
	}
	var parser unstable.Parser
	var table []string
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		if e := parser.Expression(); e.Kind == unstable.KeyValue {
			all = appendAssignments(all, &parser, table, e)
		} else {
			table, _ = keyOf(&parser, nil, e)
		}
	}
	return all, parser.Error()
}

func keyOf(parser *unstable.Parser, table []string, n *unstable.Node) (key []string, line int) {
	key = slices.Clone(table)
	for parts := n.Key(); parts.Next(); {
		key, line = append(key, string(parts.Node().Data)), parser.Shape(parts.Node().Raw).Start.Line
	}
	return key, line
}

func appendAssignments(all []assignment, parser *unstable.Parser, table []string, n *unstable.Node) []assignment {
	key, line := keyOf(parser, table, n)
	if n.Value().Kind != unstable.InlineTable {
		return append(all, assignment{key, valuesOf(n.Value()), line})
	}
	for inner := n.Value().Children(); inner.Next(); {
		all = appendAssignments(all, parser, key, inner.Node())
	}
	return all
}

func valuesOf(n *unstable.Node) (values []string) {
	switch n.Kind {
	case unstable.Array, unstable.InlineTable:
		for items := n.Children(); items.Next(); {
			values = append(values, valuesOf(items.Node())...)
		}
		return values
	case unstable.Integer, unstable.Float:
		return []string{strings.ReplaceAll(string(n.Data), "_", "")}
	}
	return []string{string(n.Data)}
}
