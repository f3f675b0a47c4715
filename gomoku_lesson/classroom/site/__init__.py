"""The course as static pages, with Python running in the learner's browser.

building.py makes them on the teacher's computer. In the browser, kernel.py and
worker.js run beside Python, and extension/ runs in JupyterLite's page.
"""
