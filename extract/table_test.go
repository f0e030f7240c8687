package extract

import "testing"

func FuzzTable(f *testing.F) {
	f.Add("Title\r\n\r\nOld;New\r\n\"/a\nb\"; http://a.test/\r/c /d\n\"")
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func(*Document, Options) error{parseTable, parseRedirectMap, parseURLList} {
			d := &Document{Source: []byte(text)}
			_ = parse(d, Options{}) // most texts have no link
			for _, l := range d.Links {
				if l.Start < 0 || l.Start > l.End || int(l.End) > len(text) {
					t.Errorf("%+v is not in the text", l)
				}
			}
		}
	})
}
