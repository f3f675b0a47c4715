"""A lesson away from Jupyter: as slides, as a worksheet, and as a page to read.

A *block* is one heading, paragraph, picture or task, as HTML. `blocks` makes them from
a notebook, `arranging` chooses and groups them, and `exporting` writes the pages.
"""
