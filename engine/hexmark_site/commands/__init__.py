"""The commands that need the builder. The others are declared in their tools' folders."""
