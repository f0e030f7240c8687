package config

import (
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// Spread is the key of a computed item that stands for the entries which a table takes from an unknown one.
const Spread = "..."

const maxJSDepth = 64

// expression returns the value that starts at an index, and the index after it.
func (m *jsModule) expression(start int) (v Value, end int) {
	v, end = Value{Kind: Computed}, start
	if m.steps--; m.steps < 0 {
		return v, len(m.tokens)
	}
	if m.depth++; m.depth < maxJSDepth {
		v, end = m.operand(start)
		for m.at(end).text == "+" && v.Kind == Scalar && m.at(end-1).kind != js.IntegerToken {
			var more Value
			if more, end = m.operand(end + 1); more.Kind == Scalar && m.spend(len(v.Text)+len(more.Text)) {
				v.Text, v.Line = v.Text+more.Text, 0
			} else {
				v = Value{Kind: Computed}
			}
		}
	}
	m.depth--
	isTyped := m.at(end).text == "as" || m.at(end).text == "satisfies"
	for ; !m.endsAt(end) && m.spend(1); end = m.at(end).last + 1 {
		if !isTyped {
			v = Value{Kind: Computed}
		}
	}
	return v, end
}

func (m *jsModule) spend(steps int) bool {
	m.steps -= steps
	return m.steps >= 0
}

// endsAt reports whether an expression ends before a token, which it also does where a new statement starts a line.
func (m *jsModule) endsAt(i int) bool {
	switch t, before := m.at(i), m.at(i-1); t.text {
	case "", ",", ";", ")", "]", "}":
		return true
	default:
		return t.line > before.line && js.IsIdentifierName(t.kind) && (before.endsOperand() || !js.IsPunctuator(before.kind) && !js.IsOperator(before.kind) || before.text == ">")
	}
}

func (m *jsModule) operand(i int) (v Value, end int) {
	if m.at(i).text == "async" || m.at(i).text == "await" {
		i++
	}
	t := m.at(i)
	v, end = Value{Kind: Computed, Line: t.line}, t.last+1
	switch next := m.at(end).text; {
	case t.text == "function":
		return m.function(m.seekNear(i, "{"), end)
	case next == "=>":
		return m.function(end+1, end)
	case t.text == "(" && next == ":":
		return m.function(m.seekNear(i, "=>")+1, end)
	case t.isString() || js.IsNumeric(t.kind) || t.text == "true" || t.text == "false":
		v.Kind, v.Text = Scalar, t.unquoted()
	case t.text == "null" || t.text == "undefined":
		v.Kind = Absent
	case t.text == "(":
		v, _ = m.expression(i + 1)
	case t.text == "[":
		v.Kind, v.Items = List, m.items(i, m.expression)
	case t.text == "{":
		v.Kind, v.Items = Table, m.items(i, m.property)
	case js.IsIdentifier(t.kind):
		return m.reference(i)
	}
	return v, end
}

// reference reads a name with its members, or a call.
func (m *jsModule) reference(i int) (v Value, end int) {
	var members []string
	for end = i + 1; m.at(end).text == "." && m.spend(1); end += 2 {
		members = append(members, m.at(end+1).text)
	}
	name := m.at(end - 1).text
	if m.at(end).text == "<" && m.at(m.seekNear(end, ">")+1).text == "(" { // type arguments
		end = max(end, m.seekNear(end, ">")+1)
	}
	if m.at(end).text != "(" {
		if v = m.named(m.at(i).text).Get(members...); len(members) > 0 && !v.Exists() {
			v.Kind = Computed
		}
		return v, end
	}
	v = Value{Kind: Computed, Text: name, Items: m.items(end, m.expression)}
	if _, isOwn := m.declared[name]; isOwn && len(v.Items) == 0 {
		v.Items = m.named(name).Items
	}
	if strings.HasPrefix(name, "define") { // such helpers only give their argument a type
		v = v.Unwrapped()
	}
	return v, m.at(end).last + 1
}

// function reads the body at an index, which must not be before the earliest that it can be.
func (m *jsModule) function(body, earliest int) (v Value, end int) {
	v.Kind = Computed
	if body < earliest {
		return v, earliest
	}
	if m.at(body).text != "{" {
		result, end := m.expression(body)
		return Value{Kind: Computed, Items: []Value{result}}, end
	}
	for i := body + 1; i < m.at(body).last && v.Items == nil && m.spend(1); i = m.at(i).last + 1 {
		if m.at(i).text == "return" {
			result, _ := m.expression(i + 1)
			v.Items = []Value{result}
		}
	}
	return v, m.at(body).last + 1
}

// items reads what stands between commas in the bracket at an index.
func (m *jsModule) items(open int, read func(int) (Value, int)) (items []Value) {
	for i := open + 1; i < m.at(open).last && m.spend(1); {
		var v Value
		end := i + 1
		switch m.at(i).text {
		case ",":
		case "...":
			if v, end = m.expression(i + 1); v.Kind == List || v.Kind == Table {
				items = append(items, v.Items...)
			} else {
				items = append(items, Value{Kind: Computed, Key: Spread})
			}
		default:
			v, end = read(i)
			items = append(items, v)
		}
		i = max(end, i+1)
	}
	return items
}

func (m *jsModule) property(i int) (v Value, end int) {
	if m.at(i).text == "async" && js.IsIdentifierName(m.at(i+1).kind) {
		i++
	}
	key := m.at(i)
	switch end = key.last + 1; m.at(end).text {
	case ":":
		v, end = m.expression(end + 1)
	case "(":
		v, end = m.function(m.seekNear(end, "{"), end)
	default:
		v = m.named(key.text)
	}
	if v.Key = key.unquoted(); key.text == "[" {
		v.Key = Spread
	}
	return v, end
}
