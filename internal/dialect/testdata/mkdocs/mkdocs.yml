INHERIT: base.yml
docs_dir: !ENV [KETTLE_PAGES, pages]
exclude_docs: |
  drafts/
markdown_extensions:
  pymdownx.snippets: {base_path: [parts]}
plugins:
  - redirects:
      redirect_maps:
        old/setup.md: guide/setup.md
