"""The figures of lessons 13 to 15."""

__all__: list[str] = []
