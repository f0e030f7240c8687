package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"
)

// YAML reads YAML or JSON. A value with a tag of its own, such as !ENV, is computed.
func YAML(text []byte) (Value, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(text, &root); err != nil {
		m := regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`).FindStringSubmatch(err.Error())
		if m == nil {
			return Value{}, &Error{1, "it is not valid YAML"}
		}
		line, _ := strconv.Atoi(m[1])
		return Value{}, &Error{max(line, 1), "it is not valid YAML: " + m[2]}
	}
	if len(root.Content) == 0 {
		return Value{}, nil
	}
	return fromYAML(root.Content[0], map[*yaml.Node]Value{}), nil
}

// fromYAML lets aliases share the value of their anchor, so that they cannot multiply it.
func fromYAML(n *yaml.Node, anchors map[*yaml.Node]Value) Value {
	v := Value{Line: n.Line}
	switch {
	case n.Kind == yaml.AliasNode:
		return anchors[n.Alias]
	case n.Tag == "!!null":
	case n.Kind == yaml.ScalarNode:
		v.Kind, v.Text = Scalar, n.Value
	case n.Kind == yaml.SequenceNode:
		v.Kind = List
		for _, item := range n.Content {
			v.Items = append(v.Items, fromYAML(item, anchors))
		}
	case n.Kind == yaml.MappingNode:
		v.Kind = Table
		for pair := range slices.Chunk(n.Content, 2) {
			item := fromYAML(pair[1], anchors)
			if item.Key = pair[0].Value; item.Key == "<<" && len(v.Items)+len(item.Items) < 10_000 {
				v.Items = slices.Concat(item.Items, v.Items)
			} else {
				v.Items = append(v.Items, item)
			}
		}
	}
	if !strings.HasPrefix(n.Tag, "!!") || strings.HasPrefix(n.Tag, "!!python") {
		v.Kind, v.Text = Computed, n.Tag
	}
	if n.Anchor != "" {
		anchors[n] = v
	}
	return v
}

// TOML reads TOML. The keys of a table are sorted.
func TOML(text []byte) (Value, error) {
	var root map[string]any
	if err := toml.Unmarshal(text, &root); err != nil {
		line := 1
		if invalid, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = invalid.Position()
		}
		return Value{}, &Error{line, "it is not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
	}
	return fromTOML(root), nil
}

func fromTOML(decoded any) (v Value) {
	switch decoded := decoded.(type) {
	case map[string]any:
		v.Kind = Table
		for _, key := range slices.Sorted(maps.Keys(decoded)) {
			item := fromTOML(decoded[key])
			item.Key = key
			v.Items = append(v.Items, item)
		}
	case []any:
		v.Kind = List
		for _, item := range decoded {
			v.Items = append(v.Items, fromTOML(item))
		}
	default:
		v.Kind, v.Text = Scalar, fmt.Sprint(decoded)
	}
	return v
}

// FrontMatter reads a block with its fences, which are "---" for YAML and "+++" for TOML.
func FrontMatter(block []byte) (Value, error) {
	block = bytes.TrimRight(block, " \t\r\n")
	if len(block) < 6 {
		return Value{}, nil
	}
	// The first line end stays, so that lines count as in the file.
	inner := block[3 : len(block)-3]
	if block[0] == '+' {
		return TOML(inner)
	}
	return YAML(inner)
}
