"""From hand-ins to marks.

Finding: `handins` makes rows of a download's notebooks, `cells` reads a file's code, and
`syllabus` tells its lesson. Running one: `notebook_run` drives a `kernel`, in which
`examiner` checks the answers. `marks` does so for a class, and `report` writes it down.
"""
