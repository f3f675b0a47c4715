"""From hand-ins to marks.

`handins` makes rows of a download's notebooks, `cells` reads one, and `syllabus` tells
its lesson. `notebook_run` sends its `statements` to a `kernel`, in which `examiner`
checks the answers, and gives `verdicts`. `marks` does so for a class, and `report`
writes the table.
"""
