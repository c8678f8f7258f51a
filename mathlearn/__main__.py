"""`python -m mathlearn` is the `mathlearn` command."""

from .command.arguments import main

if __name__ == "__main__":
    main()
