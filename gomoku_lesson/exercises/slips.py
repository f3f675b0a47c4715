"""Slips that a beginner can make in any Python function. An id keeps its meaning.

Each is shown with one of the learner's lines, which "this" and "here" refer to.
"""

from gomoku_lesson.exercises.exercise import Mistake

# Names
UNDEFINED = Mistake(
    "undefined_name",
    "Python does not know a name on this line of code. Which name did you mean? A new "
    "variable needs a value before it is used.",
)
SIZE_UNKNOWN = Mistake(
    "undefined_name",
    "This function is not given rows or cols. A board has len(board) rows and "
    "len(board[0]) columns.",
)
MISSPELT = Mistake(
    "misspelt_name",
    "A name on this line of code is not known, but a similar one is. Every letter "
    "counts, and so do capitals.",
)
UNSET = Mistake(
    "used_before_set",
    "This line of code uses a variable before your function has given it a value.",
)
MY_MISSING = Mistake(
    "my_missing",
    "To use the function of another exercise, write my. in front of its name. That "
    "works after a restart too.",
)
NO_ATTRIBUTE = Mistake(
    "no_such_attribute",
    "The value before the dot has nothing of that name. What kind of value is it?",
)
NAME = Mistake(
    "wrong_variable", "This line of code uses one variable where another is meant."
)
FROM_ANOTHER_CELL = Mistake(
    "outside_variable",
    "This line of code uses a variable from another cell. Your function must use its "
    "own arguments and variables.",
)
STORED_WRONGLY = Mistake(
    "wrong_variable",
    "This line of code stores a value in a variable that should not get it.",
)
OUTSIDE_NAME = Mistake(
    "outside_variable",
    "This line of code uses a name from outside your function, where one of the "
    "function's own is meant.",
)
COLOR = Mistake(
    "wrong_color",
    "This line of code names EMPTY, BLACK or WHITE where something else is meant.",
)
UNUSED = Mistake(
    "argument_unused",
    "Your function never uses one of its arguments, although the answer depends on it.",
)
REMEMBERS = Mistake(
    "keeps_state",
    "Your function gives a different answer when it is asked the same thing again. "
    "Something made outside it keeps what earlier calls did.",
)
ATTRIBUTE = Mistake(
    "wrong_attribute",
    "The name after the dot on this line of code is not the one that you need.",
)
UNUSED_VARIABLE = Mistake(
    "variable_unused",
    "Your function gives a variable a value, and then never uses it.",
)

# Lists and loops
ITEM_AS_INDEX = Mistake(
    "item_used_as_index",
    "An item is used as if it were an index. A loop over a list gives the items "
    "themselves, and not their numbers.",
)
INDEX_AS_ITEM = Mistake(
    "index_used_as_item",
    "An index is used as if it were the item. range(len(...)) gives 0, 1, 2 and so "
    "on, and not what the list holds.",
)
POINT_AS_INDEX = Mistake(
    "point_used_as_index",
    "A pair is used where one index is needed. Take a point apart first: row, col "
    "= point.",
)
ROW_FOR_POINT = Mistake(
    "row_taken_for_point",
    "A whole row is treated as if it were one point. It takes two loops, or two "
    "indices, to get to a point.",
)
LIST_FOR_NUMBER = Mistake(
    "list_for_number",
    "A whole list is used where one number is needed. Do you mean one of its "
    "items, or its length?",
)
NUMBER_FOR_LIST = Mistake(
    "number_for_list",
    "A single number is used as if it were a list. It has no items and no length.",
)
RANGE_MISSING = Mistake(
    "range_missing",
    "This loop is given one number. It needs a list, or a range, to go through.",
)
OUT_OF_RANGE = Mistake(
    "index_out_of_range",
    "This line of code, or a function that it calls, asks for an item that is not "
    "there. Watch the case: which index is used, and where did it come from?",
)
NO_SUCH_ITEM = Mistake(
    "item_not_found",
    "This line of code looks for something that is not in that list, text or "
    "dictionary.",
)
NO_ITEMS = Mistake(
    "nothing_to_choose_from",
    "This line of code chooses from an empty list. What should happen when there "
    "is nothing in it?",
)
UNPACKING = Mistake(
    "wrong_unpacking",
    "This line of code takes a value apart into several names, but the value does "
    "not have that many parts.",
)
OTHER_SIDE = Mistake(
    "wrong_length",
    "This line of code measures the wrong list. len(board) counts the rows, and "
    "len(board[0]) the columns.",
)
NESTED_ITEMS = Mistake(
    "list_appended",
    "append adds this whole list as one item. Here its items should go in one by one.",
)
SPREAD_ITEMS = Mistake(
    "item_spread",
    "This adds the parts of the value one by one. append would add it as one item.",
)
LIST_FOR_TUPLE = Mistake(
    "list_for_tuple",
    "A list and a tuple are mixed up. [0, 1] is not equal to (0, 1), and only the "
    "tuple can go in a set.",
)
CHANGED_IN_LOOP = Mistake(
    "changed_while_looping",
    "This loop goes through a list that changes on the way, so it skips or repeats "
    "items.",
)
BREAKS = Mistake(
    "break_for_continue",
    "This break leaves the whole loop, so the items after it are never looked at.",
)
GOES_ON = Mistake(
    "loop_not_stopped",
    "The loop goes on from here, in a case where it should stop. Only break or "
    "return leaves it.",
)
NO_PROGRESS = Mistake(
    "step_missing", "Nothing in this loop changes the variables that its while tests."
)
OVERWRITTEN = Mistake(
    "value_overwritten",
    "This = replaces what was there before. The earlier value should still count.",
)
RESET_IN_LOOP = Mistake(
    "reset_in_loop",
    "This line of code starts again on every turn of a loop, so what the earlier "
    "turns did is lost.",
)
NOT_RESTARTED = Mistake(
    "not_restarted",
    "This value has to start again on each turn of a loop below it. As it is, each"
    " turn goes on from the one before.",
)
BEST_NOT_UPDATED = Mistake(
    "best_not_updated",
    "You compare with the best so far, but do not update it when you find a better "
    "one.",
)
INDEX_MISSING = Mistake(
    "index_missing",
    "This line of code stops one index short, so it has a whole list in place of "
    "one item.",
)
OTHER_LENGTH = Mistake(
    "wrong_length",
    "This line of code measures the wrong list. Which list does your index go into?",
)
NOTHING_TO_POP = Mistake(
    "nothing_to_choose_from",
    "The list is empty when this line of code calls pop. How can that happen?",
)
JOINED = Mistake(
    "lists_joined", "+ joins two lists, so an item that is in both comes twice."
)
SAME_LIST = Mistake(
    "shallow_copy",
    "This adds the very same list each time, so a change to it shows in every place.",
)
OTHER_END = Mistake(
    "wrong_end", "This line of code takes its item from the wrong end of the list."
)
FIRST_ITEMS = Mistake(
    "compares_first_items",
    "max and min compare pairs by their first items. Is that what should decide here?",
)
SECOND_ITEMS = Mistake(
    "compares_first_items",
    "When the first items are equal, max and min choose by the second items.",
)
PAIRS_COMPARED = Mistake(
    "compares_first_items",
    "Pairs are compared by their first items. The second ones count only in a tie.",
)
LOOP_VARIABLE_REUSED = Mistake(
    "start_overwritten",
    "This loop changes a variable of an outer loop, which still needs it.",
)
CALLED_AT_ONCE = Mistake(
    "called_too_soon",
    "The brackets call this function at once. To hand it over, write only its name.",
)
ALIAS = Mistake(
    "shallow_copy",
    "This = makes no copy. Both names mean the same thing, and change together.",
)
ARGUMENT_MOVED = Mistake(
    "not_restarted",
    "This line of code changes an argument, and the next turn of the outer loop goes "
    "on from the changed value.",
)
ARGUMENT_LOST = Mistake(
    "argument_overwritten",
    "This loop uses the name of an argument, so the value that was passed in is lost.",
)
BEST_FOR_ONE_SIDE = Mistake(
    "best_starts_wrongly",
    "The best so far starts at a value that one of the players can never improve on.",
)
FIRST_MATCH = Mistake(
    "index_finds_first",
    "index always finds the first item that is equal, and not the one that your "
    "loop is at.",
)
SHALLOW_COPY = Mistake(
    "shallow_copy",
    "This is no separate board. It has the very same rows, so a stone on one is on "
    "both.",
)
STONE_MISSING = Mistake(
    "stone_not_placed",
    "is_win is asked about a stone that has not been put on the board.",
)
STONE_LEFT = Mistake(
    "trial_stone_left",
    "This stone is put down to try it, but it is never taken off again.",
)
STAYS_CHANGED = Mistake(
    "changed_on_every_turn",
    "This line of code changes the variable again on every turn of the loop, and "
    "it stays changed afterwards.",
)
INDEX_ORDER = Mistake(
    "axes_order",
    "These indices are in the wrong order. The line's number comes last.",
)
ITEM_ORDER = Mistake(
    "items_in_wrong_order",
    "The items of this list are in the wrong order. Which one is at index 0?",
)
TIMES_INSIDE = Mistake(
    "multiplied_inside_list",
    "This multiplies the item, inside the brackets, so the list has only one item.",
)
LIST_IN_LIST = Mistake(
    "whole_list_looked_for",
    "in looks for this whole list as one item. It does not find a run of items.",
)
REBOUND = Mistake(
    "argument_rebound",
    "This = gives the argument's name to a new value. What the caller passed in "
    "does not change.",
)
BEST_FROM_ZERO = Mistake(
    "best_starts_at_zero",
    "The best so far starts at 0. What if no value is better than 0?",
)
TOO_FLAT = Mistake(
    "nesting_too_shallow",
    "Your result has one level of brackets too few. Compare it with ours.",
)
TOO_NESTED = Mistake(
    "nesting_too_deep",
    "Your result has one level of brackets too many. Compare it with ours.",
)

# The order of statements
NEVER_RUNS = Mistake(
    "after_return", "This line of code never runs, because it comes after a return."
)
BEFORE_ITS_IF = Mistake(
    "indented_too_little",
    "This line of code runs whatever the if below it decides. It belongs inside "
    "that if.",
)
STALE = Mistake(
    "stale_value",
    "This variable was worked out earlier. It keeps that value when things change.",
)
ONLY_THE_VARIABLE = Mistake(
    "only_variable_changed",
    "This = changes only your variable, and not the place that its value came from.",
)
ELSE_MISPLACED = Mistake(
    "else_misplaced",
    "The else above this line of code belongs to the wrong if. It goes with the "
    "one that it lines up with.",
)
BARE_ELSE = Mistake(
    "else_too_wide",
    "The else above this line of code takes every other case, but only some belong"
    " here.",
)
TOO_DEEP = Mistake(
    "indented_too_far",
    "This line of code is indented too far. It is inside a loop or an if that it "
    "should come after.",
)
TOO_SHALLOW = Mistake(
    "indented_too_little",
    "This line of code is not indented far enough. It belongs inside the loop or "
    "the if above it.",
)
TOO_LATE = Mistake(
    "wrong_order",
    "This line of code runs too late. It has to happen before something above it.",
)
TOO_SOON = Mistake(
    "wrong_order",
    "This line of code runs too soon. Something below it has to happen first.",
)
ELIF_SKIPPED = Mistake(
    "elif_for_if",
    "This test is skipped whenever the if above it is true, but both can matter at "
    "once.",
)
ELIF_MISSING = Mistake(
    "if_for_elif",
    "This if runs even when the one above it has run. Only one of them should.",
)
EXTRA_STEP = Mistake(
    "extra_step", "This step makes the result wrong. What would happen without it?"
)
SOMETIMES_NONE = Mistake(
    "no_return_on_some_paths",
    "On this case your function gives back None. Does every way through it end in "
    "a return with the answer?",
)

# Calls and their results
EARLIER_FUNCTION = Mistake(
    "earlier_function_wrong",
    "This function is right: it passes with the course's version of the function "
    "named below. Your own version of that one is wrong, so fix it first.",
)
CACHED = Mistake(
    "cached_result",
    "The cache gives back an old result. To it, a game or a list is the same "
    "argument however much it has changed.",
)
DROPPED = Mistake(
    "result_not_kept",
    "This line of code works out a value and then drops it. A value is lost unless"
    " it is assigned or returned.",
)
DEF_DROPPED = Mistake(
    "result_not_kept", "This function is made, but then neither returned nor used."
)
PRINTS_HERE = Mistake(
    "prints_instead_of_returning",
    "This line of code prints the answer, so the code that called your function "
    "does not get it.",
)
COMPARES = Mistake(
    "compares_instead_of_assigning",
    "== only asks whether two things are equal. It takes a single = to store a value.",
)
NONE_KEPT = Mistake(
    "none_kept",
    "A method such as append changes its list and gives back None. Here that None "
    "is taken for the list.",
)
NONE_USED = Mistake(
    "none_used",
    "A value on this line of code is None. A function gives None when it ends "
    "without a return, and so does append.",
)
NO_RESULT = Mistake(
    "none_used",
    "This line of code uses the result of a function that is not meant to return one.",
)
NOT_CALLED = Mistake(
    "call_forgotten",
    "A function is named here, but not called. A call needs round brackets after "
    "the name.",
)
NOT_CALLABLE = Mistake(
    "not_callable",
    "Round brackets call a function, but what stands before them here is not one. "
    "An item takes square brackets, and a plain value takes none.",
)
ARGUMENTS = Mistake(
    "wrong_arguments",
    "A call on this line of code gives a function too few arguments, too many, or "
    "the wrong ones.",
)
TWO_FOR_ONE = Mistake(
    "pair_not_bracketed",
    "append takes one item. To be one item, several values need their own brackets.",
)
WRONG_KIND = Mistake(
    "wrong_kind_returned",
    "Your function returns the wrong kind of value.",
)

# Tests
HALF_COMPARISON = Mistake(
    "half_a_comparison",
    "Each side of an or, or of an and, is tested on its own. So each side needs a "
    "whole comparison.",
)
AND_OR = Mistake(
    "and_or_mixed_up",
    "and and or are mixed up here. Must all of these hold, or is one enough?",
)
REVERSED = Mistake(
    "test_reversed",
    "This test is the wrong way round. It is true just when it should be false.",
)
TEST_ORDER = Mistake(
    "tests_in_wrong_order",
    "Python works through this test from left to right, so its first part always "
    "runs. That part should come later.",
)
PART_REVERSED = Mistake(
    "test_reversed",
    "One part of this test is the wrong way round. Should it have a not?",
)
BOUNDARY = Mistake(
    "wrong_boundary",
    "This comparison is wrong just at its limit. What should happen when the two "
    "sides are equal?",
)
ONE_EDGE = Mistake(
    "lower_edge_not_tested",
    "This line of code tests for going past the far edge, but not for going below 0.",
)
NO_EDGES = Mistake(
    "test_missing",
    "Nothing stops this line of code from looking at a point off the board.",
)
COMPARISON = Mistake(
    "wrong_comparison",
    "This line of code compares with the wrong sign. Say in words what it should ask.",
)
EXTRA_TEST = Mistake(
    "extra_test",
    "A test on this line of code should not be there. Which cases does it treat "
    "differently?",
)
TRUE_FALSE = Mistake(
    "true_false_mixed_up", "True and False are mixed up on this line of code."
)
OPPOSITE = Mistake(
    "opposite_function",
    "This line of code calls the opposite of the function that it needs.",
)
SUM_OR_MAX = Mistake(
    "wrong_function", "sum adds all the values up, and max keeps only the largest one."
)
WHOLE_ARRAY = Mistake(
    "array_for_value",
    "A whole numpy array is used where one value is needed. If it is a point, take "
    "it apart first: row, col = point.",
)
READ_ONLY = Mistake(
    "read_only", "That array can only be read. To try a stone, use its .copy()."
)
FROZEN = Mistake(
    "cannot_be_changed", "A tuple or a text cannot be changed. A list can."
)
ZERO_FOR_NONE = Mistake(
    "zero_for_none",
    "This line of code compares with 0, but the value that it is looking for is None.",
)
NONE_FOR_ZERO = Mistake(
    "none_for_zero", "This line of code has None, where it needs 0 or EMPTY."
)

# Numbers and text
SIGN = Mistake(
    "wrong_sign", "This line of code has a minus sign too few, or one too many."
)
EXTRA_TERM = Mistake(
    "extra_term",
    "The calculation on this line of code has a part that should not be there.",
)
QUOTED = Mistake(
    "quoted_value",
    "Quotes make a value into text. A name or a number needs no quotes.",
)
TEXT_AND_NUMBER = Mistake(
    "text_and_number",
    "Text and a number are mixed up here. int() turns text made of digits into a "
    "number.",
)
FRACTION = Mistake(
    "wrong_division",
    "A whole number is needed here, but this one has a decimal point. / always "
    "gives such a number, and // does not.",
)
ROUNDED = Mistake(
    "wrong_division",
    "This has to round down. round goes to the nearest number, and int towards 0.",
)
ONE_OUT = Mistake(
    "off_by_one", "A value on this line of code is 1 too large, or 1 too small."
)
OPERATOR = Mistake(
    "wrong_operator",
    "This line of code uses the wrong one of +, -, *, /, // and %.",
)
GROUPING = Mistake(
    "wrong_grouping",
    "The parts of this calculation are worked out in the wrong order. Brackets "
    "decide what comes first.",
)
CHANGED_OVER = Mistake(
    "values_swapped", "Two things on this line of code are in each other's place."
)
FIXED_NUMBER = Mistake(
    "fixed_number",
    "This line of code has a fixed number, where it needs a variable.",
)
NUMBER = Mistake("wrong_number", "A number on this line of code is not the right one.")
ADDS_ON = Mistake(
    "adds_instead_of_assigning",
    "This line of code changes the old value a little, where it should replace it.",
)
NAME_FOR_ONE = Mistake(
    "variable_for_number",
    "This line of code changes the count by the wrong amount. How much should one "
    "turn change it?",
)
TERM_MISSING = Mistake(
    "term_missing",
    "A value on this line of code should move on with one of your loops, and it "
    "does not.",
)
SIGNS_SWAPPED = Mistake(
    "signs_swapped",
    "=+ and =- only store a number. To add or subtract, the sign comes first: +=.",
)

# Found by trying a part of the worked answer
LOOP_VALUES = Mistake("wrong_loop_values", "This loop goes through the wrong values.")
CONDITION = Mistake("wrong_condition", "This test does not ask the right question.")
CALCULATION = Mistake(
    "wrong_calculation", "A value on this line of code is not the one that you need."
)
TEXT = Mistake("wrong_text", "A text in quotes on this line of code is not right.")
STEP_MISSING = Mistake(
    "step_missing", "A step is missing, just before or after this line of code."
)
TEST_MISSING = Mistake(
    "test_missing",
    "A test is missing here, so a case that needs different steps goes on as usual.",
)


ALL = tuple(each for each in list(globals().values()) if isinstance(each, Mistake))
