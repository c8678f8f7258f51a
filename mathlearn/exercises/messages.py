"""Everything that the checker says, but for the messages of each exercise's own mistakes."""

MESSAGES = {
    # The first line.
    "passed": "{name}: passed.",
    "not attempted yet": "{name}: not attempted yet.",
    "not right yet": "{name}: not right yet.",
    # A function.
    "right": "It gave the right answer on every input.",
    "below_raise": "The code below `raise NotImplementedError` never runs. Delete that line to "
    "have your code checked.",
    "signature": "Keep the exercise's arguments, in this order: `{signature}`.",
    "endless": "Your function was still running after {seconds} seconds, so it was stopped. Look "
    "for a loop that never ends: does each pass bring its condition closer to false?",
    "error": "Your function raised {error}.",
    "error_at_line": "Line {number}, in {name}, `{line}`, raised {error}.",
    "error_at_number": "Line {number}, in {name}, raised {error}.",
    "earlier_function": "`{name}` is not defined in this notebook. Each notebook has its own "
    "names, so a function from another lesson must be copied here first. If it is in this "
    "lesson, run its cell.",
    "undefined": "`{name}` has no value here. Check its spelling, or compute it inside your "
    "function from the arguments.",
    "global": "Your function reads `{name}` from the notebook, so `{name}` stays the same when "
    "the input changes. Use only the arguments, and what you compute from them.",
    "np_mat": "NumPy 2 removed `np.mat`. Keep to plain arrays, whose matrix product is `@`.",
    "np_matrix": "Your function uses `np.matrix`, which turns a flat array into a row and changes "
    "what `*` and `**` mean. Keep to plain arrays, whose matrix product is `@`.",
    "float_of_array": "An array is used where Python needs one number, as in `float(...)`. Even "
    "an array of shape (1, 1) is not a number: `.item()` takes out its only entry.",
    "extra_ones": "Your function adds a column of ones, or an intercept, of its own. Use `X` as "
    "it is given: it already has every column that the model needs.",
    "no_return": "Your function gave back None: it ended without a `return` of the answer. Every "
    "path through it needs one, and printing is not returning.",
    "not_numbers": "The answer must be a real number, or a list or array of them.",
    "one_number": "Your function returned one number, but the answer has shape {expected}.",
    "many_numbers": "Your function returned shape {shape}, but the answer is one number.",
    "shape": "Your function returned shape {shape}, but the answer has shape {expected}.",
    "only_shape": "The numbers are right, but their shape is {shape}, not {expected}.",
    "in_place": "Your function changes the caller's `{name}` in place, so the caller loses the "
    "old values. `-=` and assigning to an entry both write into the array, and a second name for "
    "it is not a copy. Build a new array, or copy it first.",
    "helper": "The answer comes from mathlearn's own `{name}`. The exercise is to write that "
    "calculation yourself.",
    "random": "Two calls with the same input gave different answers. Look for something random, "
    "such as shuffled rows, or a value kept from an earlier call.",
    "constant": "It gave the same answer for every input. The answer must come from the arguments.",
    "unknown": "The answer is wrong, and it matches none of the mistakes that this check knows.",
    "reread": "Reread equation ({equation}).",
    "example": "Here is the first input on which it failed.",
    "expected": "expected",
    "yours": "yours",
    "printed": "printed",
    # Under a figure that the learner's function drives.
    "idle": "Your function is not attempted yet, so only the correct run moves.",
    "not_started": "Not started: your function has not been called.",
    "leaves": "Your run leaves the correct one at call {call}.",
    "matches": "Your run matches the correct one.",
    "diverges": "Your run matches the correct one: at this η both diverge.",
    "matches_here": "Your run matches the correct one here, but the check finds a fault. {fault}",
    # A result found on paper.
    "practise": "To practise on fresh numbers, put `...` back in place of your result, and run "
    '`ml.check({name}, "{name}", seed={seed})`. Each seed gives other numbers.',
    "one_result": "The result must be one number.",
    "several_results": "The result must be a list of {count} numbers, in square brackets.",
    "table_result": "The result must be a list of {rows} rows, each a list of {columns} numbers.",
    "like_mistake": "Your result is the one that this mistake gives.",
    "close": "That is close. Keep more digits as you work, and give at least three significant "
    "digits, or a fraction such as `2 / 3`.",
    "entries": "Some entries are right. Counting from 1, look again at these: {positions}.",
}
