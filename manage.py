#!/usr/bin/env python
from kostky_site.cli import main

if __name__ == "__main__":
    main()
