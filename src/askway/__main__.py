"""`python -m askway`."""

from askway.cli import main

if __name__ == "__main__":
    main()
