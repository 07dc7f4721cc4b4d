"""`python -m byname`."""

from byname.cli import main

if __name__ == "__main__":
    main()
