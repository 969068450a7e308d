"""Eating out: one restaurant's tools, and the `order` domain, which has several restaurants."""
