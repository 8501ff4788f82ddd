"""Characters that go from one device to another, and the party that they make."""
