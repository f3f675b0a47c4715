"""Play the games that lesson 9 opens: the searcher against itself, under freestyle.

Run: python tools/play_sample_games.py, then refresh the lessons.
"""

from pathlib import Path

from gomoku_lesson import Game, save_game
from gomoku_lesson.players import Searcher

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
WHITE_REPLIES = ["h9", "i9", "g8", "g7", "h10", "i10", "j10", "f8", "h7", "i7"]


def self_play(reply: str, seed: int) -> Game:
    game, player = Game.from_moves(["h8", reply]), Searcher(nodes=5_000, seed=seed)
    while not game.is_over:
        game.play(player(game))
    return game


if __name__ == "__main__":
    games = [self_play(reply, seed) for seed, reply in enumerate(WHITE_REPLIES)]
    for edition in (NOTEBOOKS, NOTEBOOKS / "zh"):
        path = edition / "games" / "self_play.sgf"
        save_game(games, path, overwrite=True, black="Searcher", white="Searcher")
