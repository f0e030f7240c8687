# Needs mdbook 0.5.
mdbook build --dest-dir "$1"
