"""What `check` returns: the same words as plain text and as HTML."""

import html
import re
import textwrap
from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Feedback:
    name: str
    verdict: str  # "passed", "not attempted yet" or "not right yet"
    paragraphs: tuple[str, ...] = ()
    example: str = ""  # lines whose layout matters

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"

    def __bool__(self) -> bool:
        """So that `assert check(loss)` can fail."""
        return self.passed

    def __repr__(self) -> str:
        example = [textwrap.indent(self.example, "    ")] if self.example else []
        return "\n".join([f"{self.name}: {self.verdict}.", *self.paragraphs, *example])

    def _repr_html_(self) -> str:
        # Only the bar has a colour. The text takes the theme's, so it reads in light and dark.
        colour = {"passed": "#009e73", "not right yet": "#d55e00"}.get(self.verdict, "#888888")
        blocks = [f"<strong>{html.escape(self.name)}: {self.verdict}.</strong>"]
        blocks += [re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(p)) for p in self.paragraphs]
        if self.example:
            layout = "margin:0;font-family:monospace;white-space:pre;overflow-x:auto"
            blocks.append(f'<pre style="{layout}">{html.escape(self.example)}</pre>')
        body = "".join(f'<div style="margin:0.3em 0">{block}</div>' for block in blocks)
        return (
            '<div class="tex2jax_ignore mathjax_ignore" '  # a learner's $ is not mathematics
            f'style="border-left:4px solid {colour};padding:0.1em 0.8em">{body}</div>'
        )
