"""Every word that a page adds to its lesson. {Braces} are filled in by the page."""

from ...language import to_translate, tr

# Each language's tag for HTML, and its own name for itself.
TAGS = {"en": "en", "zh": "zh-CN"}
NAMES = {"en": "English", "zh": "中文"}

WORDS = {
    "tagline": to_translate("The mathematics of regression, derived one step at a time."),
    "invitation": to_translate(
        "Drag a slider, and watch a curve learn. The lessons explain all that you see."
    ),
    "with_solutions": to_translate("This edition has the worked solutions."),
    "without_solutions": to_translate("This edition leaves out the worked solutions."),
    "start": to_translate("Start with the first lesson"),
    "contents": to_translate("Contents"),
    "glossary": to_translate("Glossary"),
    "site": to_translate("The course"),
    "neighbours": to_translate("Previous and next"),
    "in_this_lesson": to_translate("In this lesson"),
    "previous": to_translate("Previous"),
    "next": to_translate("Next"),
    "skip": to_translate("Skip to the text"),
    "dark": to_translate("Dark"),
    "figure": to_translate("The figure drawn by the code above"),
    "picture": to_translate("A picture: {description}"),
    "licences": to_translate("Licences"),
    "download": to_translate("Download as a notebook"),
    "no_script": to_translate(
        "Python could not start, because scripts are turned off or did not load."
    ),
    "from_a_file": to_translate(
        "Python could not start, because this page was opened as a file. It needs a web server."
    ),
}

# These are shown by the live site's scripts.
LIVE_WORDS = {
    "run": to_translate("Run"),
    "run_below": to_translate("Run from here"),
    "reset": to_translate("Reset"),
    "undo_reset": to_translate("Bring back my code"),
    "stop": to_translate("Stop"),
    "editor": to_translate("Code cell {number}. Shift+Enter runs it. Escape, then Tab, leaves it."),
    "fetching": to_translate("Fetching Python…"),
    "starting": to_translate("Starting Python…"),
    "running": to_translate("Running…"),
    "restoring": to_translate("Stopped. Bringing back your variables…"),
    "stopped": to_translate("You stopped this cell. Your code and your other results are kept."),
    "failed": to_translate(
        "Python could not start, so the figures stay still. The reason: {reason}"
    ),
    "crashed": to_translate(
        "Python broke down in this cell, and was started again. The reason: {reason}"
    ),
    "old_browser": to_translate("this browser has no WebAssembly, or it is turned off."),
    "no_worker": to_translate("the browser could not load its script."),
    "not_fetched": to_translate(
        "{file} could not be fetched. Check the connection, and reload the page."
    ),
    "missing": to_translate("This cell needs {library}, which this site does not have."),
    "too_long": to_translate("The rest of the output is left out, because it is very long."),
    "not_saved": to_translate(
        "This browser will not save your answers. Download the lesson to keep them."
    ),
    "not_downloaded": to_translate(
        "The notebook could not be fetched. Check the connection, and try again."
    ),
    "changed": to_translate(
        "This cell of the lesson has changed since you edited it. Reset shows the new one."
    ),
    "earlier": to_translate("Your earlier answers"),
    "earlier_why": to_translate("You wrote these in cells that the course no longer has."),
    "progress": to_translate("Exercises passed: {passed} of {count}"),
    "visited": to_translate("Opened"),
    "offline": to_translate("This course is saved on your device, and works offline."),
    "stored": to_translate("Below is its stored output."),
}


def translated(words: dict[str, str]) -> dict[str, str]:
    return {name: tr(message) for name, message in words.items()}
