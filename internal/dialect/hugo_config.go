package dialect

import (
	"path"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/internal/config"
)

func hugoParser(name string) config.Parser {
	switch path.Ext(name) {
	case ".toml":
		return config.TOML
	case ".yaml", ".yml", ".json":
		return config.YAML
	}
	return nil
}

// readHugoConfig merges the config file with the folders of the default and the production environment.
func readHugoConfig(p *Project, root string) (settings config.Value) {
	for _, name := range strings.Fields("hugo.toml hugo.yaml hugo.yml hugo.json config.toml config.yaml config.yml config.json") {
		if settings = p.readConfig(root+name, hugoParser(name)); settings.Exists() {
			break
		}
	}
	for _, dir := range []string{root + "config/_default/", root + "config/production/"} {
		for name := range p.filesIn(dir) {
			if hugoParser(name) == nil {
				continue
			}
			part := p.readConfig(name, hugoParser(name))
			key, language, _ := strings.Cut(strings.TrimSuffix(path.Base(name), path.Ext(name)), ".")
			if key != "hugo" && key != "config" && (key != "languages" || language == "") && (len(part.Items) != 1 || !part.Get(key).Exists()) {
				part = hugoTable(key, part)
			}
			if language != "" {
				part = hugoTable("languages", hugoTable(language, part))
			}
			settings = mergeHugoConfigs(settings, part)
		}
	}
	return settings
}

func hugoTable(key string, v config.Value) config.Value {
	v.Key = key
	return config.Value{Kind: config.Table, Items: []config.Value{v}}
}

func mergeHugoConfigs(under, over config.Value) config.Value {
	if !over.Exists() {
		return under
	} else if under.Kind != config.Table || over.Kind != config.Table {
		return over
	}
	under.Items = slices.Clone(under.Items)
	places := map[string]int{}
	for i, item := range under.Items {
		places[strings.ToLower(item.Key)] = i
	}
	for _, item := range over.Items {
		if i, ok := places[strings.ToLower(item.Key)]; ok {
			under.Items[i] = mergeHugoConfigs(under.Items[i], item)
		} else {
			under.Items = append(under.Items, item)
		}
	}
	return under
}

// setting returns a language's own value, or else the site's.
func (h *hugoSite) setting(language, key string) config.Value {
	if own := h.settings.Get("languages", language, key); own.Exists() {
		return own
	}
	return h.settings.Get(key)
}

// languages has the default one first.
func (h *hugoSite) languages() []string {
	all := []string{h.defaultLanguage}
	for _, l := range h.settings.Get("languages").Items {
		if name := strings.ToLower(l.Key); name != h.defaultLanguage && l.Kind == config.Table {
			all = append(all, name)
		}
	}
	return all
}

// hasOwnHost reports whether a language is another site. Its pages are kept below its name all the same.
func (h *hugoSite) hasOwnHost(language string) bool {
	return language != h.defaultLanguage && h.settings.Get("languages", language, "baseURL").Exists()
}

// prefix returns what the addresses of a language start with.
func (h *hugoSite) prefix(language string) string {
	if language == h.defaultLanguage && (!h.settings.Get("defaultContentLanguageInSubdir").IsTrue() || h.settings.Get("languages", language, "baseURL").Exists()) {
		return "/"
	}
	return "/" + language + "/"
}
