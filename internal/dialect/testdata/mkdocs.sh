# Needs mkdocs, with pymdown-extensions and mkdocs-redirects.
mkdocs build --quiet --site-dir "$1"
