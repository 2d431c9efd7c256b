"""All that `serve` needs."""
