"""What every picture is made with: its page, colours and fonts.

A *brush* is a function that paints one kind of shape, measured in a board's *cells*.
"""
