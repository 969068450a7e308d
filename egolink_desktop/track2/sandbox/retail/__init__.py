"""The shop: its catalogue, and each customer's cart and shopping list."""
