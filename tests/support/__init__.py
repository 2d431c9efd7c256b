"""The servers, browsers and players that the tests and the benchmark share."""
