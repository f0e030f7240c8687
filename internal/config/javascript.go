package config

import "github.com/tdewolff/parse/v2/js"

// DefaultExport is the key of what a module exports as its default, or as module.exports.
const DefaultExport = "default"

// JavaScript returns a parser of JavaScript and TypeScript. Its value is a table of a module's exported constants and its
// [DefaultExport]. Literals count, and names that stand for them. A call is computed, with the function's name as its
// Text and the arguments as its Items. A function is computed, with what it returns as its one item.
// imported returns the value of another module, or an absent one. What comes from there has no Line.
func JavaScript(imported func(module string) Value) Parser {
	return func(text []byte) (Value, error) {
		tokens, err := jsTokens(text)
		if err != nil {
			return Value{}, err
		}
		m := jsModule{tokens: tokens, imported: imported, declared: map[string]int{}, imports: map[string]jsImport{}, steps: 100_000 + 8*len(tokens)}
		exported := m.declare()
		all := Value{Kind: Table, Items: []Value{m.named(DefaultExport)}}
		all.Items[0].Key = DefaultExport
		for _, name := range exported {
			v := m.named(name)
			v.Key = name
			all.Items = append(all.Items, v)
		}
		return all, nil
	}
}

// Unwrapped returns the table that a value hands to a call such as defineConfig, or that it returns as a function.
// Any other value is returned as it is.
func (v Value) Unwrapped() Value {
	if v.Kind == Computed {
		for _, item := range v.Items {
			if inner := item.Unwrapped(); inner.Kind == Table {
				return inner
			}
		}
	}
	return v
}

type jsModule struct {
	tokens   []jsToken
	imported func(module string) Value
	declared map[string]int // the index at which the value of a name starts
	imports  map[string]jsImport
	// Past some steps or depth all is computed, so that names can neither multiply a value nor form a cycle.
	steps, depth int
}

type jsImport struct{ module, name string }

func (m *jsModule) at(i int) jsToken {
	if i < 0 || i >= len(m.tokens) {
		return jsToken{last: i}
	}
	return m.tokens[i]
}

// declare finds where each name gets its value, and returns those that are exported.
func (m *jsModule) declare() (exported []string) {
	depths := map[string]int{}
	bind := func(name string, start, depth int) { // the outermost one counts
		if outer, ok := depths[name]; !ok || depth < outer {
			m.declared[name], depths[name] = start, depth
		}
	}
	for i, t := range m.tokens {
		switch next := m.at(i + 1); {
		case t.text == "export" && next.text == "default":
			bind(DefaultExport, i+2, t.depth)
		case t.text == "exports" && next.text == "=" && m.at(i-2).text == "module":
			bind(DefaultExport, i+2, t.depth)
		case t.text == "function" && js.IsIdentifier(next.kind):
			bind(next.text, i, t.depth)
		case t.text == "const" && js.IsIdentifier(next.kind):
			if equals := m.seekNear(i, "="); equals > 0 { // a type may come first
				bind(next.text, equals+1, t.depth)
			}
			if m.at(i-1).text == "export" {
				exported = append(exported, next.text)
			}
		case t.text == "import" && t.depth == 0 && !next.isString() && next.text != "." && next.text != "(":
			m.declareImports(i)
		}
	}
	return exported
}

// seekNear returns the index of a token that soon follows at the same depth, or 0.
func (m *jsModule) seekNear(i int, text string) int {
	for range 32 {
		if i = m.at(i).last + 1; m.at(i).text == text {
			return i
		}
	}
	return 0
}

func (m *jsModule) declareImports(start int) {
	from := m.seekNear(start, "from")
	for i := start + 1; i < from && m.steps > 0; i++ {
		m.steps--
		if t := m.at(i); js.IsIdentifier(t.kind) {
			name := t.text
			if t.depth == 0 {
				name = DefaultExport
			} else if m.at(i-1).text == "as" {
				name = m.at(i - 2).text
			}
			m.imports[t.text] = jsImport{m.at(from + 1).unquoted(), name}
		}
	}
}

func (m *jsModule) named(name string) Value {
	if start, ok := m.declared[name]; ok {
		v, _ := m.expression(start)
		return v
	}
	if from, ok := m.imports[name]; ok {
		return m.adopt(m.imported(from.module).Get(from.name))
	}
	return Value{Kind: Computed}
}

// adopt copies a value of another module, without its lines.
func (m *jsModule) adopt(v Value) Value {
	if m.steps--; m.steps < 0 {
		return Value{Kind: Computed, Key: v.Key}
	}
	adopted := Value{Kind: v.Kind, Text: v.Text, Key: v.Key}
	if v.Kind == Absent {
		adopted.Kind = Computed
	}
	for _, item := range v.Items {
		adopted.Items = append(adopted.Items, m.adopt(item))
	}
	return adopted
}
