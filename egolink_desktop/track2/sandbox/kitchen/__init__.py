"""The home kitchen: its stock and recipes, and each cook's menu and shopping list."""
