def test_watch_shows_the_kept_function_and_nothing_else_of_the_file(learner):
    learner.keep(
        "count_starts",
        """
        def count_starts(length, connect):
            spare = length - connect
            return float(max(spare + 1, 0))
        """,
    )
    learner.restart()  # so that the file is first read while watch is recording
    learner.run("shown = gl.watch(my.across_lines, 1, 3, 2)")
    steps = learner.value("shown.steps")
    assert {step.function for step in steps} == {"across_lines", "count_starts"}
    assert {"length": 3, "connect": 2, "spare": 1} in [each.variables for each in steps]
    html = learner.value("shown._repr_mimebundle_()[0]['text/html']")
    assert "my.count_starts(" in html
    assert "my.across_lines" not in html
