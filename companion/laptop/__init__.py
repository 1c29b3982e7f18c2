"""Keeping the computer that serves a home network awake, and easy to find."""
