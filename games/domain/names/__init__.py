"""The parts of `games.domain.nicknames`. docs/names.md says how they work together."""
