baseurl: /base
permalink: pretty
timezone: America/Los_Angeles
plugins: [jekyll-redirect-from, jekyll-optional-front-matter, jekyll-readme-index, jekyll-sitemap, jekyll-feed]
exclude: [private, "*.log"]
include: [_pages]
collections:
  docs:
    output: true
  recipes:
    output: true
    permalink: /cook/:name
  hidden:
    output: false
defaults:
  - scope: {path: ""}
    values: {layout: default}
  - scope: {path: news, type: posts}
    values: {permalink: "/:categories/:short_year/:i_month/:slug:output_ext"}
