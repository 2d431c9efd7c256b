"""The game itself: values and functions, with no Django and no I/O."""
