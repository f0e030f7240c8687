version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    misspell:
      ignore-rules: [misspelt, instalation] # the second is the demonstration site's mistake
    revive:
      enable-default-rules: true
      rules:
        - name: var-naming
          arguments: [[ASCII], []] # AsciiDoc is a name
        - name: dot-imports
          arguments: [{allowedPackages: [github.com/linkvet/linkvet/dev/testsite]}]
    staticcheck:
      dot-import-whitelist: [github.com/linkvet/linkvet/dev/testsite]
  exclusions:
    presets: [std-error-handling]
