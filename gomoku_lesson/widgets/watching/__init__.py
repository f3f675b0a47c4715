"""watch(): record a call, then step through it in the browser.

A *step* is a line that has just run, a call, a return or an error.
The *heap* numbers each list, array, game and frame of variables that the call can see.
A *change* replaces some items of one of them: (number, start, how many, new items).
A *lookup* is an entry that a line names, such as ("wins", 0, 1, 3).
A *recording* holds the steps and the heap as JSON, and none of the learner's objects.
"""
