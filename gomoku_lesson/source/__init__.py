"""Read notebooks and Python code without running them.

A *notebook* is a list of *cells*, read from an .ipynb file or from its export as .py.
A *statement* is what starts at the left margin of a cell or a file.
A *step* is a statement that was chosen to be run, with the place that it came from.

Importing this needs only the standard library, so it works in the sandbox too.
"""
