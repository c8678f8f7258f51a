"""What `check` returns: findings that a program can read, shown as plain text or as HTML."""

import html
import re
import textwrap
from dataclasses import dataclass
from typing import Any, Literal

from ..language import tr
from .exercise import Mistake
from .messages import say

Verdict = Literal["passed", "not attempted yet", "not right yet"]


@dataclass(frozen=True)
class Finding:
    kind: str  # a key of MESSAGES, or "mistake", "trap" or "question"
    text: str
    mistake: Mistake | None = None


def finding(kind: str, **details: Any) -> Finding:
    return Finding(kind, say(kind, **details))


def named(mistake: Mistake) -> Finding:
    return Finding("mistake", tr(mistake.message), mistake)


@dataclass(frozen=True, repr=False)
class Feedback:
    name: str
    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    example: str = ""  # the failing input and both answers, in lines whose layout matters

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"

    @property
    def attempted(self) -> bool:
        return self.verdict != "not attempted yet"

    @property
    def kinds(self) -> list[str]:
        return [each.kind for each in self.findings]

    @property
    def mistakes(self) -> list[Mistake]:
        return [each.mistake for each in self.findings if each.mistake]

    @property
    def heading(self) -> str:
        return say(self.verdict, name=self.name)

    @property
    def paragraphs(self) -> tuple[str, ...]:
        return tuple(each.text for each in self.findings)

    def __bool__(self) -> bool:
        """So that `assert check(loss)` can fail."""
        return self.passed

    def __repr__(self) -> str:
        example = [textwrap.indent(self.example, "    ")] if self.example else []
        return "\n".join([self.heading, *self.paragraphs, *example])

    def _repr_html_(self) -> str:
        # Only the bar has a colour. The text takes the theme's, so it reads in light and dark.
        colour = {"passed": "#009e73", "not right yet": "#d55e00"}.get(self.verdict, "#888888")
        blocks = [f"<strong>{html.escape(self.heading)}</strong>"]
        blocks += [re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(p)) for p in self.paragraphs]
        if self.example:
            layout = "margin:0;font-family:monospace;white-space:pre;overflow-x:auto"
            blocks.append(f'<pre style="{layout}">{html.escape(self.example)}</pre>')
        body = "".join(f'<div style="margin:0.3em 0">{block}</div>' for block in blocks)
        return (
            '<div class="tex2jax_ignore mathjax_ignore" '  # a learner's $ is not mathematics
            f'style="border-left:4px solid {colour};padding:0.1em 0.8em">{body}</div>'
        )
