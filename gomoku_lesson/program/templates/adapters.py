from gomoku_lesson.language import N_  # These run in the kernel too, and often.


def plain(value, shape):
    N_("The value in a shape such as bool, or [tuple] for a list of points.")
    if shape is bool or (shape is int and type(value) is int):
        return shape(value)
    value = to_lists(value)
    if value is None or shape is None:
        return value
    if shape == [bool]:
        return list(map(bool, value))
    if isinstance(shape, list):
        items = sorted(value) if isinstance(value, set) else value
        return [plain(item, shape[0]) for item in items]
    if shape is tuple:
        return tuple(plain(item, int) for item in value)
    if shape is int:
        return int(value) if value % 1 == 0 else value
    return shape(value)


def returning(shape, function):
    N_("The same function, but its answer always has this shape.")
    return lambda *given, **named: plain(function(*given, **named), shape)


def to_lists(value):
    if isinstance(value, dict):
        new = {key: to_lists(item) for key, item in value.items()}
        N_("# Copy it only if needed, as the caller may go on to change it.")
        return value if all(new[key] is value[key] for key in value) else new
    return value.tolist() if hasattr(value, "tolist") else value


def to_arrays(value):
    import numpy

    if isinstance(value, dict):
        return {**value, "board": to_arrays(value["board"])}
    return numpy.array(value) if isinstance(value, (list, tuple)) else value


def copy_back(original, changed):
    if isinstance(original, dict):
        copy_back(original["board"], changed["board"])
        original.update(changed, board=original["board"])
    elif original is not changed:
        original[:] = to_lists(changed)


def taking(convert, positions, function, changes=()):
    N_("The same function, but the arguments at these positions are converted for it.")
    last = {}

    def converted(position, value):
        if convert is to_lists or position in changes or not isinstance(value, list):
            return convert(value)
        N_("# Making a big array is slow, so the last one is used again if it fits.")
        if position not in last or last[position][0] != value:
            array = convert(value)
            last[position] = to_lists(array), array
        return last[position][1]

    def adapted(*given, **named):
        arguments = [
            converted(position, value) if position in positions else value
            for position, value in enumerate(given)
        ]
        answer = function(*arguments, **named)
        for position in changes:
            if position < len(given):
                copy_back(given[position], arguments[position])
        return answer

    return adapted
