"""From a request, and to a response: forms, cookies, access and responses."""
