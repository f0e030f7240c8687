# Needs hugo, 0.146 or later.
hugo --quiet --destination "$1"
