project = "Kettle"
extensions = ["myst_parser"]
extensions.append("sphinx.ext.autosectionlabel")
autosectionlabel_prefix_document = True
source_suffix = {".rst": "restructuredtext", ".txt": "restructuredtext", ".md": "markdown"}
exclude_patterns = ["drafts"]
html_theme = "basic"
html_sidebars = {"**": []}
html_static_path = ["_static"]
html_extra_path = ["extra"]
myst_heading_anchors = 2
myst_enable_extensions = ["colon_fence"]
