"""The words of the product as frozen data, and the errors that users see."""
