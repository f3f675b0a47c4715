import re

from gomoku_lesson.language import _

BOARD_SIZE = 15


class TextWindow:
    _("Shows a game as text, in a terminal.")

    def __init__(self):
        self.buttons, self.labels = {}, []

    def add_grid(self, rows, cols, click):
        self.rows, self.cols, self.click = rows, cols, click

    def add_button(self, name, press):
        self.buttons[name.lower()] = press

    def show(self, labels, status):
        new = [n for n, old in enumerate(self.labels) if old == "." != labels[n]]
        self.labels = list(labels)
        cells = [f"({x})" if n in new else f" {x} " for n, x in enumerate(labels)]
        print("\n   " + "".join(f"{col:2} " for col in range(self.cols)))
        for row in range(self.rows):
            print(f"{row:2} " + "".join(cells[row * self.cols :][: self.cols]))
        for n in new:
            if labels[n] == "O":
                print(_("Your program played {} {}.").format(*divmod(n, self.cols)))
        print(status)

    def obey(self, text):
        if text in ("u", "undo", *self.buttons):
            return self.buttons.get(text, next(iter(self.buttons.values())))()
        if found := re.fullmatch(r"\W?(?<!-)(\d\d?)[\s,，]+(\d\d?)\W?", text):
            row, col = int(found[1]), int(found[2])
        elif found := re.fullmatch(r"([a-z])(\d\d?)", text):
            row, col = self.rows - int(found[2]), ord(found[1]) - ord("a")
        else:
            return print(
                _("Type a row and a column, such as 7 7. Or type undo, or quit.")
            )
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            return print(_("Rows and columns go from 0 to {}.").format(self.rows - 1))
        if self.labels[row * self.cols + col] != ".":
            return print(_("The point {} {} is taken.").format(row, col))
        return self.click(row * self.cols + col)


def play_game():
    print(_("Five in a row wins. You are X, and your program is O."))
    print(_("Type a row and a column, such as 7 7. Or type undo, or quit."))
    window = TextWindow()
    computer_game(window, BOARD_SIZE, BOARD_SIZE)
    while True:
        text = input(_("Your move (row col): ")).strip().lower()
        if text in ("q", "quit"):
            return _("Goodbye!")
        window.obey(text)


if __name__ == "__main__":
    try:
        print(play_game())
    except (EOFError, KeyboardInterrupt):
        print("\n" + _("Goodbye!"))
