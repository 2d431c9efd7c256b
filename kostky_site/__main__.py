"""Lets `serve` run another of Kostky's commands, as `python -m kostky_site backup`."""

from kostky_site.cli import main

if __name__ == "__main__":
    main()
