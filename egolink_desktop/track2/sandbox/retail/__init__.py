"""This package is the shop, with its catalogue, and each customer's cart and shopping list."""
