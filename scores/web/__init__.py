"""From a request: the forms of the boards and of a player's own pages."""
