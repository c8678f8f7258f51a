"""Hold what the prose says to the lesson's own code and figures. See docs/writing-lessons.md."""
