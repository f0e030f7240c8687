package config

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

var javaScriptCases = []struct{ source, want string }{
	{`module.exports = {a: 'x', "b": [1, true], c: null}`, "{a:x b:[1 true] c:}"},
	{"import type {C} from 'c'\nconst n = `x`\nconst c: C<D> = {n, b: n + '/y'} satisfies C\nexport default c", "{n:x b:x/y}"},
	{"const s = defineConfig({a: 1})\nexport default defineConfig<T>({...s, ...other, b: s.a})", "{a:1 ...:? b:1}"},
	{"export default {a: process.env.A || 'x', b: `${c}/`, c: /[}'/]/, d: 4 / 2, e(x) { y }, f: 'it\\'s'}", "{a:? b:? c:? d:? e:? f:it's}"},
	{"export default async function make(): Promise<C> { if (a) { return 1 } return {a: 'x'} }", "{a:x}"},
	{"module.exports = async () => ({a: 'x'})", "{a:x}"},
	{"import all, {a as b} from './m'\nexport default {b, all}", "{b:imported all:?}"},
	{"const a = b, c = 1; const b = a; export default {a}", "{a:?}"},
}

func showJavaScript(v Value) string {
	var items []string
	for _, item := range v.Items {
		items = append(items, strings.TrimPrefix(item.Key+":", ":")+showJavaScript(item))
	}
	return map[Kind]string{Scalar: v.Text, Computed: "?", List: "[" + strings.Join(items, " ") + "]", Table: "{" + strings.Join(items, " ") + "}"}[v.Kind]
}

var parseJavaScript = JavaScript(func(string) Value {
	return Value{Kind: Table, Items: []Value{{Kind: Scalar, Key: "a", Text: "imported"}}}
})

func TestJavaScriptGivesItsLiterals(t *testing.T) {
	for _, c := range javaScriptCases {
		v, err := parseJavaScript([]byte(c.source))
		if got := showJavaScript(v.Get(DefaultExport).Unwrapped()); err != nil || got != c.want {
			t.Errorf("%s\ngives %s, %v", c.source, got, err)
		}
	}
}

func TestJavaScriptNamesTheLineOfAFault(t *testing.T) {
	for _, source := range []string{"\nexport default {\na: 1", "a(\n]", "\n'open\n"} {
		_, err := parseJavaScript([]byte(source))
		if invalid, ok := errors.AsType[*Error](err); !ok || invalid.Line != 2 {
			t.Errorf("%q: %v", source, err)
		}
	}
}

func TestJavaScriptNamesCannotMultiplyAValue(t *testing.T) {
	source := "const a0 = 'x'; export default a50;"
	for i := range 50 {
		source += fmt.Sprintf("const a%d = [a%d, a%[2]d];", i+1, i)
	}
	if v, err := parseJavaScript([]byte(source)); err != nil || len(showJavaScript(v)) > 1<<20 {
		t.Errorf("it is too large, or %v", err)
	}
}

func FuzzJavaScript(f *testing.F) {
	for _, c := range javaScriptCases {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		_, err := parseJavaScript([]byte(source))
		if invalid, ok := errors.AsType[*Error](err); err != nil && (!ok || invalid.Line > strings.Count(source, "\n")+1) {
			t.Error(err)
		}
	})
}
