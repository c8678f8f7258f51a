"""Everything that the checker says, but for the messages of each exercise's own mistakes."""

from ..language import to_translate, tr

MESSAGES = {
    # The first line.
    "passed": to_translate("{name}: passed."),
    "not attempted yet": to_translate("{name}: not attempted yet."),
    "not right yet": to_translate("{name}: not right yet."),
    # A function.
    "right": to_translate("It gave the right answer on every input."),
    "below_raise": to_translate(
        "The code below `raise NotImplementedError` never runs. Delete that line to "
        "have your code checked."
    ),
    "signature": to_translate("Keep the exercise's arguments, in this order: `{signature}`."),
    "endless": to_translate(
        "Your function was still running after {seconds} seconds, so it was stopped. Look "
        "for a loop that never ends: does each pass bring its condition closer to false?"
    ),
    "error": to_translate("Your function raised {error}."),
    "error_at_line": to_translate("Line {number}, in {name}, `{line}`, raised {error}."),
    "error_at_number": to_translate("Line {number}, in {name}, raised {error}."),
    "earlier_function": to_translate(
        "`{name}` is not defined in this notebook. Each notebook has its own "
        "names, so a function from another lesson must be copied here first. If it is in this "
        "lesson, run its cell."
    ),
    "undefined": to_translate(
        "`{name}` has no value here. Check its spelling, or compute it inside your "
        "function from the arguments."
    ),
    "global": to_translate(
        "Your function reads `{name}` from the notebook, so `{name}` stays the same when "
        "the input changes. Use only the arguments, and what you compute from them."
    ),
    "np_mat": to_translate(
        "NumPy 2 removed `np.mat`. Keep to plain arrays, whose matrix product is `@`."
    ),
    "np_matrix": to_translate(
        "Your function uses `np.matrix`, which turns a flat array into a row and changes "
        "what `*` and `**` mean. Keep to plain arrays, whose matrix product is `@`."
    ),
    "float_of_array": to_translate(
        "An array is used where Python needs one number, as in `float(...)`. Even "
        "an array of shape (1, 1) is not a number: `.item()` takes out its only entry."
    ),
    "caret": to_translate("In Python a power is written `**`, not `^`."),
    "not_callable": to_translate("A `*` may be missing before a bracket."),
    "extra_ones": to_translate(
        "Your function adds a column of ones, or an intercept, of its own. Use `X` as "
        "it is given: it already has every column that the model needs."
    ),
    "no_return": to_translate(
        "Your function gave back None: it ended without a `return` of the answer. Every "
        "path through it needs one, and printing is not returning."
    ),
    "not_numbers": to_translate("The answer must be a real number, or a list or array of them."),
    "one_number": to_translate(
        "Your function returned one number, but the answer has shape {expected}."
    ),
    "many_numbers": to_translate(
        "Your function returned shape {shape}, but the answer is one number."
    ),
    "shape": to_translate(
        "Your function returned shape {shape}, but the answer has shape {expected}."
    ),
    "only_shape": to_translate(
        "The numbers are right, but their shape is {shape}, not {expected}."
    ),
    "in_place": to_translate(
        "Your function changes the caller's `{name}` in place, so the caller loses the "
        "old values. `-=` and assigning to an entry both write into the array, and a second name "
        "for it is not a copy. Build a new array, or copy it first."
    ),
    "helper": to_translate(
        "The answer comes from mathlearn's own `{name}`. The exercise is to write that "
        "calculation yourself."
    ),
    "random": to_translate(
        "Two calls with the same input gave different answers. Look for something random, "
        "such as shuffled rows, or a value kept from an earlier call."
    ),
    "constant": to_translate(
        "It gave the same answer for every input. The answer must come from the arguments."
    ),
    "unknown": to_translate(
        "The answer is wrong, and it matches none of the mistakes that this check knows."
    ),
    "reread": to_translate("Reread equation ({equation})."),
    "example": to_translate("Here is an input on which it failed."),
    "expected": to_translate("expected"),
    "yours": to_translate("yours"),
    "stopped": to_translate("no answer in time"),
    "printed": to_translate("printed"),
    # Under a figure that the learner's function drives.
    "idle": to_translate("Your function is not attempted yet, so only the correct run moves."),
    "not_started": to_translate("Not started: your function has not been called."),
    "leaves": to_translate("Your run leaves the correct one at call {call}."),
    "matches": to_translate("Your run matches the correct one."),
    "diverges": to_translate("Your run matches the correct one: at this η both diverge."),
    "matches_here": to_translate(
        "Your run matches the correct one here, but the check finds a fault. {fault}"
    ),
    # A result found on paper.
    "practise": to_translate(
        "To practise on fresh numbers, put `...` back in place of your result, and run "
        '`ml.check({name}, "{name}", seed={seed})`. Each seed gives other numbers.'
    ),
    "unfinished": to_translate("Replace every `...` with a result, to have them checked."),
    "one_result": to_translate("The result must be one number."),
    "several_results": to_translate(
        "The result must be a list of {count} numbers, in square brackets."
    ),
    "table_result": to_translate(
        "The result must be a list of {rows} rows, each a list of {columns} numbers."
    ),
    "like_mistake": to_translate("Your result is the one that this mistake gives."),
    "close": to_translate(
        "That is close. Keep more digits as you work, and give at least three significant "
        "digits, or a fraction such as `2 / 3`."
    ),
    "entries": to_translate(
        "Some entries are right. Counting from 1, look again at these: {positions}."
    ),
}


def say(kind: str, **details: object) -> str:
    return tr(MESSAGES[kind], **details)
