"""What stands around every view: middleware, language, error pages and log-ins."""
