# Needs NODE_MODULES, a node_modules folder with vitepress 1.6.
ln -s "$NODE_MODULES" node_modules
node_modules/.bin/vitepress build --outDir "$1"
rm -r "$1/assets" # their names change with each version
