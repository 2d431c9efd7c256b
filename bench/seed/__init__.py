"""Fills an empty site with a year of games. All of it runs in a process that has that site's settings."""
