"""What the first release offered. Add to these lists, but never change or cut them."""

import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

import pytest

import gomoku_lesson as gl
from gomoku_lesson import players, records
from gomoku_lesson.cli import main
from gomoku_lesson.exercises import mistake_text

HERE = Path(__file__).parent
NAMES = json.loads((HERE / "names.json").read_bytes())
MISTAKES = json.loads((HERE / "mistakes.json").read_bytes())
FLAGS = {
    "": "--lang --solutions --dir --port --no-browser --version",
    "handout": "--lang --solutions",
    "mark": "--lang --csv --overwrite --lesson --timeout --memory --jobs",
    "doctor": "--lang",
    "match": "--lang --openings --seconds --size --rule --seed --jobs --save",
}
FIVE = "h8 a1 i8 a2 j8 a3 k8 a4 l8"


@pytest.mark.parametrize("name", NAMES)
def test_a_name_takes_the_arguments_that_it_took(name):
    thing = resolve_name(name)
    if NAMES[name] is None:
        return
    scope = {}
    exec(f"def released{NAMES[name]}: ...", scope)
    then = inspect.signature(scope["released"]).parameters
    now = inspect.signature(thing).parameters
    for place, old in enumerate(then.values()):
        new = now[old.name]
        assert old.default is old.empty or new.default == old.default
        if old.kind is not old.KEYWORD_ONLY:
            assert (list(now).index(old.name), new.kind) == (place, old.kind)
    for added in (now[each] for each in now.keys() - then.keys()):
        assert added.default is not added.empty


def one_match():
    return players.match(
        players.classic, lambda game: None, openings=1, workers=1, progress=False
    )


ATTRIBUTES = {
    "board moves size connect rule to_move": gl.Game,
    "is_over winner winning_line outcome": gl.Game,
    "winner reason describe": lambda: gl.Game.from_moves(FIVE).outcome,
    "games black_wins white_wins draws lengths line_wins": lambda: gl.random_games(1),
    "figure alt": lambda: gl.draw_board(3),
    "passed mistake mistakes attempted message": lambda: gl.check("is_win", gl.is_win),
    "point score depth nodes": lambda: players.Searcher(nodes=9).think(gl.Game()),
    "make label": lambda: players.LEVELS["classic"],
    "standings standing games": one_match,
    "name wins draws losses score low high": lambda: one_match().standings[0],
    "black white opening winner forfeit game": lambda: one_match().games[0],
    "size connect rule moves setup first_to_move black white comment "
    "claimed_result claimed_winner": lambda: records.read_games(FIVE)[0],
    "game": lambda: gl.play(folder=None),
}


@pytest.mark.parametrize("attributes", ATTRIBUTES)
def test_results_keep_their_attributes(attributes):
    result = ATTRIBUTES[attributes]()
    assert [name for name in attributes.split() if not hasattr(result, name)] == []


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_a_rule_is_still_its_name(rule):
    game = gl.Game.from_moves(FIVE, rule=rule)
    [record] = records.read_games(records.game_text(game))
    for given in (game.rule, record.rule):
        assert (given, f"{given}", json.dumps(given)) == (rule, rule, f'"{rule}"')
        assert repr(given) == repr(rule)


def test_levels_and_mistakes_keep_their_ids():
    assert {"beginner", "classic", "careful", "strong", "searcher"} <= {*players.LEVELS}
    for exercise, mistakes in MISTAKES.items():
        assert all(mistake_text(exercise, mistake) for mistake in mistakes)


@pytest.mark.parametrize("command", FLAGS)
def test_commands_keep_their_flags(command, capsys):
    with pytest.raises(SystemExit) as stop:
        main([*command.split(), "--help"])
    assert stop.value.code == 0
    assert set(FLAGS[command].split()) <= set(capsys.readouterr().out.split())
