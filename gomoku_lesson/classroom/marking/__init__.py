"""From hand-ins to marks.

`handins` makes rows of a download's notebooks, `cells` reads one, and `syllabus` tells
its lesson. `notebook_run` has a worker of the sandbox run it, in which `examiner`
checks the answers, and gives `verdicts`. `hidden_cases` are compared outside. `marks`
does all this for a class, and `report` writes the table.
"""
