"""The leaderboards: their rows, ranks and pages, and the data that is derived to make them fast."""
