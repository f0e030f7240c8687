version: 2
project_name: linkvet

before:
  hooks:
    - dev/package-files.sh {{ .Version }}

builds:
  - main: ./cmd/linkvet
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]

archives:
  - name_template: "linkvet_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - README.md
      - CHANGELOG.md
      - CONTRIBUTING.md
      - LICENSE
      - crawl/example_test.go
      - docs/*
      - { src: build/THIRD_PARTY_LICENSES, strip_parent: true }
      - { src: build/linkvet.1, strip_parent: true }
      - { src: build/completion/*, dst: completion, strip_parent: true }

nfpms:
  - formats: [deb, rpm]
    description: Check the links of folders, files and live sites
    maintainer: The linkvet authors
    license: MIT
    section: web
    recommends: [ca-certificates]
    suggests: [bash-completion, chromium]
    contents:
      - { src: build/linkvet.1.gz, dst: /usr/share/man/man1/linkvet.1.gz }
      - { src: build/completion/linkvet.bash, dst: /usr/share/bash-completion/completions/linkvet }
      - { src: build/completion/linkvet.fish, dst: /usr/share/fish/vendor_completions.d/linkvet.fish }
      - { src: build/completion/_linkvet, dst: /usr/share/zsh/vendor-completions/_linkvet, packager: deb }
      - { src: build/completion/_linkvet, dst: /usr/share/zsh/site-functions/_linkvet, packager: rpm }
      - { src: LICENSE, dst: /usr/share/doc/linkvet/copyright }
      - { src: build/THIRD_PARTY_LICENSES, dst: /usr/share/doc/linkvet/THIRD_PARTY_LICENSES }

checksum:
  name_template: SHA256SUMS

# GoReleaser fills dist and publishes nothing. CHANGELOG.md has the release notes.
changelog:
  disable: true
release:
  disable: true
