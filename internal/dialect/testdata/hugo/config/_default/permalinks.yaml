page:
  posts: /:year/:month/:slug/
  notes: /n/:sections[1:]/:contentbasename/
section:
  posts: /articles/
term:
  tags: /topic/:slug/
