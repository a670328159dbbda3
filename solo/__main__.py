"""`python -m solo`."""

from solo.cli.main import main

if __name__ == "__main__":
    main(prog_name="solo")
