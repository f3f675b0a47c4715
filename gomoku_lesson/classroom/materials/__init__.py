"""A lesson away from Jupyter: as slides, as a worksheet, and as a page to read.

`blocks` has nbconvert turn a notebook into pieces of HTML, `arranging` chooses and
groups them, and `exporting` makes the pages.
"""
