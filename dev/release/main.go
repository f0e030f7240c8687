// Command release builds static archives of linkvet for each system, with
// their checksums, into dist. Run it from the top of a checkout:
//
//	go run ./dev/release 1.2.3
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
	"time"
)

const command = "./cmd/linkvet"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./dev/release VERSION")
	}
	version := strings.TrimPrefix(os.Args[1], "v")
	build := []string{"-trimpath", "-ldflags", "-s -w -X main.release=" + version}
	files := map[string][]byte{"THIRD_PARTY_LICENSES": licenses()}
	for _, name := range []string{"README.md", "CHANGELOG.md", "CONTRIBUTING.md", "LICENSE", "crawl/example_test.go"} {
		files[name] = must(os.ReadFile(name))
	}
	for _, name := range must(fs.Glob(os.DirFS("."), "docs/*")) {
		files[name] = must(os.ReadFile(name))
	}
	for name, what := range map[string]string{
		"linkvet.1": "man", "completion/linkvet.bash": "complete-bash", "completion/_linkvet": "complete-zsh", "completion/linkvet.fish": "complete-fish",
	} {
		files[name] = goTool(nil, slices.Concat([]string{"run"}, build, []string{command, "--generate", what})...)
	}

	check(os.MkdirAll("dist", 0o755))
	var sums bytes.Buffer
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			dir, binary := fmt.Sprintf("linkvet_%s_%s_%s", version, system, processor), "linkvet"
			name, pack := dir+".tar.gz", tarGzip
			if system == "windows" {
				name, pack, binary = dir+".zip", zipped, binary+".exe"
			}
			built := filepath.Join("dist", binary)
			goTool([]string{"GOOS=" + system, "GOARCH=" + processor}, slices.Concat([]string{"build", "-o", built}, build, []string{command})...)
			archive := pack(tree(dir, files, binary, must(os.ReadFile(built))))
			check(cmp.Or(os.Remove(built), os.WriteFile(filepath.Join("dist", name), archive, 0o644)))
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
			log.Print("dist/", name)
		}
	}
	check(os.WriteFile(filepath.Join("dist", "SHA256SUMS"), sums.Bytes(), 0o644))
}

func goTool(env []string, args ...string) []byte {
	tool := exec.Command("go", args...)
	tool.Env, tool.Stderr = slices.Concat(os.Environ(), env, []string{"CGO_ENABLED=0"}), os.Stderr
	return must(tool.Output())
}

// licenses gathers those of the libraries in the binary, most of which ask for that.
func licenses() []byte {
	modules := strings.Split(string(goTool(nil, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", command)), "\n")
	slices.Sort(modules)
	var all bytes.Buffer
	for _, line := range slices.Compact(modules) {
		if module, dir, ok := strings.Cut(line, " "); ok {
			for _, name := range must(fs.Glob(os.DirFS(dir), "[LN][IO][CT][EI][NC]*")) { // LICENSE and NOTICE
				fmt.Fprintf(&all, "== %s\n\n%s\n", module, must(os.ReadFile(filepath.Join(dir, name))))
			}
		}
	}
	return all.Bytes()
}

func tree(dir string, files map[string][]byte, binary string, program []byte) fs.FS {
	now := time.Now()
	all := fstest.MapFS{dir + "/" + binary: {Data: program, Mode: 0o755, ModTime: now}}
	for name, data := range files {
		all[dir+"/"+name] = &fstest.MapFile{Data: data, Mode: 0o644, ModTime: now}
		all[path.Dir(dir+"/"+name)] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: now}
	}
	return all
}

func tarGzip(files fs.FS) []byte {
	var b bytes.Buffer
	compressor := gzip.NewWriter(&b)
	w := tar.NewWriter(compressor)
	check(cmp.Or(w.AddFS(files), w.Close(), compressor.Close()))
	return b.Bytes()
}

func zipped(files fs.FS) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	check(cmp.Or(w.AddFS(files), w.Close()))
	return b.Bytes()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
