"""What the board says about an attempt, and what it draws to show it."""

from gomoku_lesson.core.points import Point, point_name
from gomoku_lesson.exercises.puzzles.attempt import PuzzleAttempt
from gomoku_lesson.exercises.puzzles.collection import GRADES, next_unsolved
from gomoku_lesson.exercises.puzzles.position import THROUGH
from gomoku_lesson.language import _, ngettext
from gomoku_lesson.widgets.surface.scene import Note


def headline(attempt: PuzzleAttempt) -> str:
    if attempt.is_solved:
        return _("Solved!")
    if attempt.is_lost:
        return _("That move loses.")
    return _("Black to play and win")


def subtitle(attempt: PuzzleAttempt) -> str:
    puzzle = attempt.puzzle
    text = ngettext(
        "Grade {grade}, puzzle {number} · five in {count} move",
        "Grade {grade}, puzzle {number} · five in {count} moves",
        puzzle.win_in,
    )
    return text.format(grade=puzzle.grade, number=puzzle.number, count=puzzle.win_in)


def comment(attempt: PuzzleAttempt) -> Note:
    """On the last move, or on the puzzle if there has been none."""
    if not attempt.game.moves:
        return Note(_(GRADES[attempt.puzzle.grade].advice))
    if attempt.is_solved:
        return _praise(attempt)
    if attempt.is_lost:
        return _refutation(attempt)
    before, now = attempt.turns[-2:]
    if len(now.win) < len(before.win):
        text = _("Good. White has to block at {point}. Go on.")
    else:
        text = _(
            "That still wins, but there was a quicker way. White blocks at {point}."
        )
    return Note(text.format(point=point_name(now.moves[1])))


def hint(attempt: PuzzleAttempt, number: int) -> Note:
    """First the line, then the point, then the whole win."""
    turn = attempt.turns[-1]
    point = turn.win[0]
    if number == 1:
        fullest = min(
            filter(turn.position.theirs.isdisjoint, THROUGH[point]),
            key=lambda line: len(line - turn.position.mine),
        )
        return Note(_("Look along the coloured line."), lines=[sorted(fullest)])
    if number == 2:
        return Note(
            _("Play at {point}.").format(point=point_name(point)), rings=[point]
        )
    return Note(_("The numbered stones show the win."), sequence=turn.win)


def _praise(attempt: PuzzleAttempt) -> Note:
    answer = attempt.turns[-1].moves[1:]
    if answer:
        text = _("White cannot block both {one} and {other}, so you make five.")
        one, other = map(point_name, answer)
        sentences = [text.format(one=one, other=other)]
    else:
        sentences = [_("Five in a row.")]
    used, fewest = len(attempt.game.moves[::2]), attempt.puzzle.win_in
    if used > fewest:
        text = _("That took {used} moves. Can you do it in {fewest}?")
        sentences.append(text.format(used=used, fewest=fewest))
    if next_unsolved(attempt.puzzle) is None:
        sentences.append(_("You have solved every puzzle!"))
    return Note("\n".join(sentences))


def _refutation(attempt: PuzzleAttempt) -> Note:
    mistake = next(turn for turn in attempt.turns if not turn.win)
    now = attempt.turns[-1]
    if attempt.game.is_over:
        text = _("White makes five at {point}.")
    elif now.is_four:
        text = _(
            "White blocks at {point}. No run of fours wins from here, and any other "
            "move is too slow."
        )
    else:
        text = _("You made no four, so White is free to attack at {point}.")
    sequence: list[Point] = attempt.refutation()
    legend = _("The ring is the move that lost.")
    if sequence:
        legend += " " + _(
            "The numbers show White's win. If you are not sure, play on and see."
        )
    text = text.format(point=point_name(now.moves[1]))
    return Note(text, True, legend, rings=mistake.moves[:1], sequence=sequence)
