"""Run the lessons and store their outputs in a normal form, so that a second run changes nothing.

python tools/refresh_notebooks.py [NOTEBOOK ...]
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from mathlearn.command.server import keep_stills

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
    # Larger type on slides, and only there.
    "@deathbeds/jupyterlab-fonts": {
        "styles": {
            ":root": {
                "body[data-jp-deck-mode='presenting'] &": {
                    "--jp-content-font-size1": "19px",
                    "--jp-code-font-size": "16px",
                },
                "body[data-jp-deck-mode='presenting'] & .jp-MarkdownOutput table": {
                    "fontSize": "17px"
                },
            }
        }
    },
}
KEPT_IN_CELLS = ("mathlearn", "slideshow", "tags")


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": path.parent}}
    NotebookClient(
        notebook, kernel_name="python3", resources=resources, coalesce_streams=True
    ).execute()
    notebook = nbformat.from_dict(keep_stills(notebook))
    notebook.metadata = nbformat.from_dict(METADATA)  # drops versions and widget state
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in KEPT_IN_CELLS if key in cell.metadata}
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(NOTEBOOKS.glob("*.ipynb")):
        print(path.name)
        refresh(path)
