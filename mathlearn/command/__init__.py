"""The `mathlearn` command: copy the course, open it in JupyterLab, export it as handouts."""
