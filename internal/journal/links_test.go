package journal

import (
	"reflect"
	"testing"

	"github.com/linkvet/linkvet/extract"
)

// This fails when a link or a place gains a field that is not packed.
func TestEveryFieldOfALinkIsKept(t *testing.T) {
	want, got := extract.Document{Links: make([]extract.Link, 1), Places: make([]extract.Place, 1)}, extract.Document{}
	for _, v := range []reflect.Value{reflect.ValueOf(want.Links).Index(0), reflect.ValueOf(want.Places).Index(0)} {
		for i := range v.NumField() {
			switch field := v.Field(i); {
			case !field.CanSet():
			case field.CanInt() || field.CanUint():
				field.Set(reflect.ValueOf(i + 1).Convert(field.Type()))
			default:
				field.Set(reflect.ValueOf("<" + v.Type().Field(i).Name).Convert(field.Type()))
			}
		}
	}
	data, ok := appendLinks(nil, &want)
	if err := unpackLinks(data, &got); !ok || err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("error %v\ngot  %+v\nwant %+v", err, got, want)
	}
}

func FuzzUnpackLinks(f *testing.F) {
	f.Add([]byte("\x01\x02\x00\x00\x00\x00\x01\x01\x01\x01\x01abc"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var d extract.Document
		if err := unpackLinks(data, &d); len(d.Links) != len(d.Places) || len(d.Links) > len(data) {
			t.Error(d, err)
		}
	})
}
