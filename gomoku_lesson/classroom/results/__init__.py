"""From marks to what goes back to a class: a gradebook, a class page and feedback.

`term` arranges the marks by lesson and learner. `gradebook`, `feedback` and `overview`
each make one kind of file from that, the last with `projector` and `alike`. `folder`
saves them.
"""
