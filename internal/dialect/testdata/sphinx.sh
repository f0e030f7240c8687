# Needs sphinx-build with myst-parser. With -W, a link that Sphinx cannot follow fails the build.
sphinx-build -q -W -b html -d ../doctrees . "$1"
