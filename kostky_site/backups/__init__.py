"""Everything stored, out of a live site and into an empty one, on either database."""
