from gomoku_lesson.core.points import point_name


def names(record):
    return " ".join(point_name(m, record.size) if m else "pass" for m in record.moves)


def story(game):
    """Everything that must survive a save."""
    start = game.size, game.connect, game.rule, game.setup, game.first_to_move
    return *start, game.moves, game.to_move, game.outcome
