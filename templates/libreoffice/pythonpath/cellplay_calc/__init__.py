"""Passes a window's clicks on to `cellplay serve`, and paints what it is told. No rule of any game is here."""
