"""Where a described figure is shown: in Jupyter, on a web page, or as a still."""
