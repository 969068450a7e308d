"""This package holds one restaurant's tools, and the `order` domain, which has several restaurants."""
