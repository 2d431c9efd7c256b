"""Plain functions for what visitors and moderators can do with entries, reports and a player's data."""
