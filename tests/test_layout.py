import gomoku_lesson


def test_every_exported_name_exists():
    assert all(hasattr(gomoku_lesson, name) for name in gomoku_lesson.__all__)
