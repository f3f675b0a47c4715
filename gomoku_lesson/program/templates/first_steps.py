from gomoku_lesson.language import _

WRITTEN_SO_FAR = []


def show_first_steps():
    print(_("So far you have written: {}.").format(", ".join(WRITTEN_SO_FAR)))
    if "make_board" in WRITTEN_SO_FAR:
        print(_("This is your make_board(3, 5):"))
        for row in make_board(3, 5):
            print("   ", row)
    print(_("After lesson 7, this program will play a game against you."))


if __name__ == "__main__":
    show_first_steps()
