"""This package is the home kitchen, with its stock and recipes, and each cook's menu and shopping list."""
