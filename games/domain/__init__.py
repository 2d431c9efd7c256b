"""What a person can do, as plain functions. They know nothing of requests or pages."""
