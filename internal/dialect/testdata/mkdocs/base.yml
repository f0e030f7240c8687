site_name: Kettle
theme: {name: null, custom_dir: theme}
markdown_extensions:
  admonition: {}
  attr_list: {}
  def_list: {}
  footnotes: {}
  md_in_html: {}
  pymdownx.details: {}
  pymdownx.emoji: {}
  pymdownx.tabbed: {alternate_style: true}
