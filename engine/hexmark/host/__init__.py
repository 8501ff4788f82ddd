"""The one door to the engine, and all that every tool gets from it."""
