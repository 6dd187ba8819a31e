"""`python -m converter` is `sg40k`."""

from converter.cli import main

if __name__ == "__main__":
    main()
