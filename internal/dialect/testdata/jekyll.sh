# Needs jekyll, and the gems of the plugins in _config.yml.
LC_ALL=C.UTF-8 jekyll build --quiet --destination "$1"
