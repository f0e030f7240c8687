// Command listbuilt prints each file of a built site, and each anchor of its pages.
package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"slices"

	"github.com/linkvet/linkvet/extract"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: listbuilt DIR")
	}
	site := os.DirFS(os.Args[1])
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if fmt.Println(name); extract.FormatOfName(name) != extract.HTML {
			return nil
		}
		data, err := fs.ReadFile(site, name)
		if d, _ := extract.Parse(extract.HTML, data, extract.Options{}); d != nil {
			for _, anchor := range slices.Compact(slices.Sorted(d.Anchors.All())) {
				fmt.Println(name + "#" + anchor)
			}
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
}
