"""From marks to what goes back to a class: a gradebook, two pages and feedback.

A *term* is a class's marks by lesson and learner. `gradebook`, `feedback`, `overview`
and `moodle` each make files from it, and `folder` saves them.
"""
