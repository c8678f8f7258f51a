"""How a described figure reaches the screen. Nothing here knows about regression."""
