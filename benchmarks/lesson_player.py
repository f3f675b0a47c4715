"""Lesson 10's player, with the worked answers, against classic. The target is 80%.

Each move is timed in processor time. The tournament allows one second.
"""

import argparse
import time
from statistics import median

from gomoku_lesson import BLACK, WHITE, Game, my
from gomoku_lesson.players import classic
from gomoku_lesson.players.matches.openings import starting_games


def play_out(game, color, seconds):
    """Finish the game with the lesson's player as `color`, and time its moves."""
    while not game.is_over:
        if game.to_move == color:
            start = time.process_time()
            game.play(my.search_move(game, 4, my.likely_moves, my.turn_score))
            seconds.append(time.process_time() - start)
        else:
            game.play(classic(game))
    return {color: "won", None: "drew"}.get(game.winner, "lost")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openings", type=int, default=50, help="two games each")
    parser.add_argument("--seed", type=int, default=2027)
    args = parser.parse_args()
    play_out(Game(5), BLACK, [])  # the first call reads the lessons
    seconds = []
    results = [
        play_out(opening.copy(), color, seconds)
        for opening in starting_games(args.openings, Game(), args.seed)
        for color in (BLACK, WHITE)
    ]
    won, drew, lost = map(results.count, ("won", "drew", "lost"))
    print(f"won {won}, drew {drew}, lost {lost}: {(won + drew / 2) / len(results):.0%}")
    print(
        f"{len(seconds)} moves: median {median(seconds):.3f} s, "
        f"slowest {max(seconds):.3f} s"
    )


if __name__ == "__main__":
    main()
