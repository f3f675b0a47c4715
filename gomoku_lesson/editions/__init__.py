"""The lessons that come with the package: where they are, and who is given what.

The teacher's *edition* has the worked answers, and the learner's has *starters* in
their place. A *stamp* is what a copy says of its lesson, language, edition and version.
"""
