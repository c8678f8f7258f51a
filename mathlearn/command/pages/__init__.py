"""From notebooks to HTML pages: the handouts, and the text of the live site."""
