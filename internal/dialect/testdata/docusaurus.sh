# Needs NODE_MODULES, a node_modules folder with react, react-dom, webpack 5.101, and version 3.9 of
# @docusaurus/core, @docusaurus/preset-classic and @docusaurus/plugin-client-redirects.
ln -s "$NODE_MODULES" node_modules
NO_UPDATE_NOTIFIER=1 node_modules/.bin/docusaurus build --no-minify --out-dir "$1"
rm -r "$1/assets" # their names change with each version
