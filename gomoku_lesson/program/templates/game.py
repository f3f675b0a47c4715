import re

from gomoku_lesson.language import _

BOARD_SIZE = 15


def show_board(board, last_move=None):
    print("\n   " + "".join(f"{col:2} " for col in range(BOARD_SIZE)))
    for row in range(BOARD_SIZE):
        text = f"{row:2} "
        for col in range(BOARD_SIZE):
            stone = ".XO"[board[row][col]]
            text += f"({stone})" if (row, col) == last_move else f" {stone} "
        print(text)
    print()


def move_score(lines, mine, theirs):
    _("What an empty point is worth. Making five comes first, then stopping a five.")
    attack, defence = point_score(lines, mine, theirs)
    score = max(attack, defence) + len(lines)
    if any(line_score(mine[k], theirs[k]) >= line_score(4, 0) for k in lines):
        score += 10_000_000
    if any(line_score(theirs[k], mine[k]) >= line_score(4, 0) for k in lines):
        score += 1_000_000
    return score


def computer_move(board, lines_of, mine, theirs):
    scores = make_board(BOARD_SIZE, BOARD_SIZE)
    for (row, col), lines in lines_of.items():
        if board[row][col] == EMPTY:
            scores[row][col] = move_score(lines, mine, theirs)
    return best_point(scores, board)


def ask_for_move():
    _("Ask until the answer is a point of the board, 'undo' or 'quit'.")
    while True:
        text = input(_("Your move (row col): ")).strip().lower()
        if text in ("u", "undo", "q", "quit"):
            return "undo" if text[0] == "u" else "quit"
        if found := re.fullmatch(r"\W?(?<!-)(\d\d?)[\s,，]+(\d\d?)\W?", text):
            row, col = int(found[1]), int(found[2])
        elif found := re.fullmatch(r"([a-z])(\d\d?)", text):
            row, col = BOARD_SIZE - int(found[2]), ord(found[1]) - ord("a")
        else:
            print(_("Type a row and a column, such as 7 7. Or type undo, or quit."))
            continue
        if 0 <= row < BOARD_SIZE and 0 <= col < BOARD_SIZE:
            return row, col
        print(_("Rows and columns go from 0 to {}.").format(BOARD_SIZE - 1))


def play_game():
    board = make_board(BOARD_SIZE, BOARD_SIZE)
    wins = wins_array(BOARD_SIZE, BOARD_SIZE, 5)
    lines_of = {}
    for row in range(BOARD_SIZE):
        for col in range(BOARD_SIZE):
            lines_of[row, col] = lines_through(wins, row, col)
    counts = {BLACK: [0] * len(wins[0][0]), WHITE: [0] * len(wins[0][0])}
    moves = []

    print(_("Five in a row wins. You are X, and your program is O."))
    print(_("Type a row and a column, such as 7 7. Or type undo, or quit."))
    show_board(board)
    while live_lines(counts[BLACK], counts[WHITE]):
        color = BLACK if len(moves) % 2 == 0 else WHITE
        if color == BLACK:
            move = ask_for_move()
        else:
            move = computer_move(board, lines_of, counts[WHITE], counts[BLACK])

        if move == "quit":
            return _("Goodbye!")
        if move == "undo":
            if not moves:
                print(_("There is no move to take back."))
                continue
            for owner in (WHITE, BLACK):
                row, col = moves.pop()
                take_back(board, row, col, counts[owner], lines_of[row, col])
            show_board(board, moves[-1] if moves else None)
            continue

        row, col = move
        if not place_stone(board, row, col, color):
            print(_("The point {} {} is taken.").format(row, col))
            if color == WHITE:
                return _("Your program chose it, so look at best_point.")
            continue
        add_stone(counts[color], lines_of[row, col])
        moves.append(move)
        if is_win(board, row, col, color):
            show_board(board, move)
            return _("You win!") if color == BLACK else _("Your program wins!")
        if color == WHITE:
            show_board(board, move)
            print(_("Your program played {} {}.").format(row, col))
    show_board(board, moves[-1])
    return _("A draw: nobody can make five any more.")


if __name__ == "__main__":
    try:
        print(play_game())
    except (EOFError, KeyboardInterrupt):
        print("\n" + _("Goodbye!"))
