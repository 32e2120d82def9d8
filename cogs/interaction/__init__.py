"""Answering one interaction: routing it, finding its game, forms and errors."""
