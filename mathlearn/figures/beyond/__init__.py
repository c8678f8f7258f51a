"""The figures of lessons 16 to 18."""

__all__: list[str] = []
