"""What no one chapter owns: the dice tray, and a GM's own tables."""
