import sys

from gomoku_lesson.language import _

YOUR_LINES, ALL_LINES = 0, 0


class ScreenWindow:
    _("Shows a game on the screen with tkinter, which comes with Python.")

    def __init__(self, tk):
        self.tk, self.root = tk, tk.Tk()
        self.root.title(_("My Gomoku"))
        self.root.resizable(False, False)
        self.root.report_callback_exception = self.show_error
        self.canvas = tk.Canvas(bg="#EED3A0", highlightthickness=0)
        self.canvas.pack(side="left")
        self.status = tk.Label(font=("", 18), wraplength=220)
        self.status.pack(pady=20)
        self.buttons = tk.Frame()
        self.buttons.pack(fill="x", padx=20)
        credit = _("I wrote {} of this game's {} lines of code.")
        credit = tk.Label(text=credit.format(YOUR_LINES, ALL_LINES), wraplength=200)
        credit.pack(side="bottom", padx=20, pady=20)

    def start(self, game):
        for button in self.buttons.winfo_children():
            button.destroy()
        game(self, BOARD_SIZE, BOARD_SIZE)
        self.add_button(_("Play the computer"), lambda: self.start(computer_game))
        self.add_button(_("Play a friend"), lambda: self.start(clickable_game))

    def add_grid(self, rows, cols, click):
        step = min(40, (self.root.winfo_screenheight() - 120) // rows)
        self.cols, self.step, self.labels, self.last = cols, step, [], None
        self.canvas.config(width=cols * step, height=rows * step)
        self.canvas.delete("all")
        for n in range(cols):
            self.canvas.create_line(self.centre(n), self.centre((rows - 1) * cols + n))
        for n in range(0, rows * cols, cols):
            self.canvas.create_line(self.centre(n), self.centre(n + cols - 1))
        self.canvas.bind("<1>", lambda at: click(at.y // step * cols + at.x // step))

    def add_button(self, name, press):
        self.tk.Button(self.buttons, text=name, command=press).pack(fill="x", pady=4)

    def show(self, labels, status):
        if list(labels) != self.labels:
            new = [n for n, old in enumerate(self.labels) if old == "." != labels[n]]
            self.last = min(new, key=lambda n: labels[n], default=None)
        self.labels = list(labels)
        self.canvas.delete("stone")
        for n, label in enumerate(labels):
            if label != ".":
                self.draw_disc(n, 0.45, "#111111" if label == "X" else "white")
            if n == self.last:
                self.draw_disc(n, 0.12, "red")
        self.status.config(text=status, font=("", 18))

    def centre(self, index):
        row, col = divmod(index, self.cols)
        return (col + 0.5) * self.step, (row + 0.5) * self.step

    def draw_disc(self, index, size, color):
        (x, y), r = self.centre(index), size * self.step
        self.canvas.create_oval(x - r, y - r, x + r, y + r, fill=color, tags="stone")

    def show_error(self, kind, error, trace):
        sys.excepthook(kind, error, trace)
        self.status.config(text=f"{kind.__name__}: {error}", font=("", 11))


def play_in_window():
    _("Play until the window is closed. If there can be no window, just return.")
    if "terminal" in sys.argv:
        return
    try:
        import tkinter

        window = ScreenWindow(tkinter)
    except Exception as error:
        print(_("No window can be opened here, so the game is in text."), f"({error})")
        return
    window.start(computer_game)
    window.root.mainloop()
    sys.exit()


if __name__ == "__main__":
    play_in_window()
