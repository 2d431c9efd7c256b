"""Reads requests for the boards and for a player's own pages: their forms, and signing in."""
