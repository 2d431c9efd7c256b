"""A board, its rows and its pages, and the one module that keeps derived data."""
