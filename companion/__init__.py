"""Paper Crown: a companion for game nights played with real cards."""
