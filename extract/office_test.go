package extract

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

// zipOf takes names and contents in turn.
func zipOf(t testing.TB, parts ...string) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for part := range slices.Chunk(parts, 2) {
		content, err := w.Create(part[0])
		if err == nil {
			_, err = io.WriteString(content, part[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func openXML(t testing.TB, dir, name, target, body string) []byte {
	return zipOf(t, "[Content_Types].xml", "", dir+name, "\ufeff"+`<x xmlns:r="x/relationships">`+body+"</x>", dir+"_rels/"+name+".rels",
		`<x><R Id="a" TargetMode="External" Type="x/hyperlink" Target="`+target+`"/><R Id="b" Type="x/image" Target="media/b.png"/>`+
			`<R Id="c" TargetMode="External" Type="x/oleObject" Target="c.xls"/></x>`)
}

func word(t testing.TB, body string) []byte {
	return openXML(t, "word/", "document.xml", "a.html", body)
}

func TestOfficeLinks(t *testing.T) {
	for _, c := range []struct {
		want string
		file []byte
	}{
		{"", word(t, `<hyperlink anchor="here"/><blip r:embed="b"/><object r:id="c"/><p id="a"/>`)},
		{"a.html#f=A <b>", word(t, `<hyperlink r:id="a" anchor="f"><t>A </t><t>&lt;b></t></hyperlink><t>more</t>`)},
		{"a.html=", word(t, `<Choice><hlinkClick r:id="a"/></Choice><Fallback><hlinkClick r:id="a"/></Fallback>`)},
		{"b.html#f=B", word(t, `<p><r><instrText> HYPERLINK "b.</instrText><instrText>html" \l "f"</instrText></r>`+
			`<r><fldChar fldCharType="separate"/></r><r><t>B</t></r><r><fldChar fldCharType="end"/><t>more</t></r></p>`)},
		{"b.html=B", word(t, `<fldSimple instr='HYPERLINK \l "toc"'/><fldSimple instr="HYPERLINK b.html"><t>B</t></fldSimple>`)},
		{"b.html=|a.html#f=A", openXML(t, "xl/worksheets/", "sheet1.xml", "a.html",
			`<f>HYPERLINK("b.html","B")</f><f>HYPERLINK("c/"&amp;A1)</f><hyperlink r:id="a" location="f" display="A"/>`)},
		{"a.html=", openXML(t, "ppt/slides/", "slide12.xml", "a.html", `<hlinkClick r:id="a"/>`)},
		{"a.html=A B|https://a.example/=", zipOf(t, "styles.xml", `<a href="https://a.example/"/>`, "content.xml",
			`<x><tracked-changes><a href="/old"/></tracked-changes><a href="../a.html">A<s/>B</a><image href="Pictures/a.png"/><a href="#b"/></x>`)},
	} {
		d, err := Parse(Office, c.file, Options{})
		if err != nil {
			t.Fatal(c.want, err)
		}
		var got []string
		for i, l := range d.Links {
			got = append(got, l.Href+"="+Text(d.Label(i)))
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestOfficeFilesThatCannotBeRead(t *testing.T) {
	half := strings.Repeat(" ", maxUnzipped/2+1)
	for i, c := range []struct {
		want error
		file []byte
	}{
		{ErrOther, nil},
		{ErrOther, []byte("\x03Ann\x00\x00")},
		{errDamagedOffice, word(t, "")[:99]},
		{errDamagedOffice, word(t, "<p>")},
		{errDamagedOffice, zipOf(t, "a.txt", "")},
		{errEncryptedOffice, zipOf(t, "content.xml", "\x01", "META-INF/manifest.xml", "<encryption-data/>")},
		{errTooDeep, word(t, strings.Repeat("<p>", 600))},
		{errLargeOffice, zipOf(t, "content.xml", half, "styles.xml", half)},
		{errLargeOffice, openXML(t, "word/", "document.xml", strings.Repeat("a", 1<<20), strings.Repeat(`<a r:id="a"/>`, 99))},
	} {
		if _, err := Parse(Office, c.file, Options{}); !errors.Is(err, c.want) {
			t.Errorf("case %d: got %v, want %v", i, err, c.want)
		}
	}
}

func FuzzOffice(f *testing.F) {
	f.Add(string(word(f, `<a r:id="a"/>`)))
	f.Add(`<a r:id="a" href="/a"><t>A</t><fldSimple instr="HYPERLINK b"/><f>HYPERLINK("c")</f><Fallback/></a>`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range [][]byte{[]byte(text), word(t, text), zipOf(t, "content.xml", text)} {
			d := &Document{Source: file}
			if err := parseOffice(d, Options{}); len(d.Places) != len(d.Links) { // not Parse, which would hide a panic
				t.Error(d, err)
			}
		}
	})
}
