"""Find a learner's slip by trying small repairs of their own code.

A *repair* is an edit of a copy of their function. A *rule* makes repairs of one kind,
and has a sentence for them. A *transplant* is a repair with a part of the worked
answer, and an *omission* is a part of it that the learner lacks. The *witness* of a
repair is the first value that it changes.
"""
