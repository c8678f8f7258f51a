"""The mathematics of the course, in NumPy alone. Nothing here knows about drawing."""
