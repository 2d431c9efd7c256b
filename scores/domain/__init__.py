"""What visitors and moderators can do with entries and histories, as plain functions."""
