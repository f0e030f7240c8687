package dialect

import (
	"bytes"
	"path"
	"strconv"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/config"
	"github.com/linkvet/linkvet/internal/files"
)

// readScript returns the table that a config in JavaScript or TypeScript exports, with what it imports from the repository.
func (p *Project) readScript(name string) config.Value {
	modules := map[string]config.Value{}
	var parserIn func(dir string) config.Parser
	parserIn = func(dir string) config.Parser {
		return config.JavaScript(func(module string) config.Value {
			file := p.moduleFile(dir, module)
			if _, isKnown := modules[file]; !isKnown && file != "" && strings.HasPrefix(module, ".") {
				modules[file] = config.Value{} // so that a cycle ends
				text, _ := p.readFile(file)    // what cannot be read or parsed is computed
				modules[file], _ = parserIn(dirOf(file))(extract.UTF8(text))
			}
			return modules[file]
		})
	}
	return p.readConfig(name, parserIn(dirOf(name))).Get(config.DefaultExport).Unwrapped()
}

// moduleFile returns the file that an import in a directory stands for, or "".
func (p *Project) moduleFile(dir, module string) string {
	name, ok := join(dir, module)
	for _, stem := range []string{name, strings.TrimSuffix(name, path.Ext(name)), name + "/index"} {
		for _, extension := range []string{"", ".ts", ".mts", ".tsx", ".js", ".mjs", ".jsx"} {
			if ok && p.Kind(stem+extension) == files.File {
				return stem + extension
			}
		}
	}
	return ""
}

// usesVersionBelow reports whether the nearest package.json that names a package asks for a major version below this one.
func (p *Project) usesVersionBelow(name string, major int) bool {
	for dir := p.Home; ; dir = dirOf(dir[:len(dir)-1]) {
		text, _ := p.readFile(dir + "package.json") // one that cannot be read or parsed names no version
		manifest, _ := config.YAML(bytes.ReplaceAll(extract.UTF8(text), []byte("\t"), []byte(" ")))
		if version := manifest.Get("dependencies", name).Or(manifest.Get("devDependencies", name).Or("")); version != "" || dir == "" {
			first, _, _ := strings.Cut(strings.TrimLeft(version, "^~="), ".")
			n, err := strconv.Atoi(first)
			return err == nil && n < major
		}
	}
}
