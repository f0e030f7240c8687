# Needs NODE_MODULES, a node_modules folder with astro 5 and @astrojs/starlight 0.36.
cp -al "$NODE_MODULES" node_modules # Astro cannot build through a symbolic link
ASTRO_TELEMETRY_DISABLED=1 node_modules/.bin/astro build
rm -r dist/_astro # their names change with each version
mv dist "$1"
