- id: linkvet
  name: linkvet
  description: Check the links between the repository's files
  language: golang
  entry: linkvet
  args: [--offline, --quiet]
  # A renamed file or heading breaks links in files that did not change.
  pass_filenames: false
  always_run: true
