package config

import (
	"errors"
	"strings"
	"testing"
)

var pythonCases = []struct {
	source string
	kind   Kind
	texts  string
}{
	{`a = u'x' "y" # 'z`, Scalar, "xy"},
	{"a: str = (\r\n'''x'\n''')", Scalar, "x'\n"},
	{`a = ""`, Scalar, ""},
	{`a = f"{b}"`, Computed, ""},
	{`a = call("x")`, Computed, ""},
	{"a = 'x'\nif b:\n    a = 'y'", Computed, ""},
	{"a = ['x', b] + ['y']\nif c:\n  a += ('z',)\n  a.append('w')\na.extend(['v'])", List, "x y z w v"},
	{`a = {"k": "x", "l": ("y", None)}`, Table, "x"},
	{"'''\na = 1\n'''\na == 2", Absent, ""},
}

func TestPythonLiterals(t *testing.T) {
	for _, c := range pythonCases {
		module, err := Python([]byte(c.source))
		if a := module.Get("a"); err != nil || a.Kind != c.kind || strings.Join(a.Texts(), " ") != c.texts {
			t.Errorf("%q: got %+v, %v", c.source, a, err)
		}
	}
}

func TestPythonFaultsHaveTheirLine(t *testing.T) {
	for _, line := range []string{"a = 'x", "a = '''x", "a = [", "a = (]", "a = " + strings.Repeat("[", 300)} {
		_, err := Python([]byte("b = 1\n" + line + "\nc = 2"))
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Line != 2 {
			t.Errorf("%q: got %v", line, err)
		}
	}
}

func FuzzPython(f *testing.F) {
	for _, c := range pythonCases {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if module, err := Python([]byte(source)); (err == nil) != (module.Kind == Table) {
			t.Errorf("got %+v, %v", module, err)
		}
	})
}
