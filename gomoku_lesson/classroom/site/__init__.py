"""The course as static pages, with Python running in the learner's browser.

building.py makes them on the teacher's computer. The *archive* is one download with all
the files that Python starts with. In the browser, kernel.py runs in that Python, and
extension/ has the scripts of the page, of Python's worker and of the service worker.
"""
