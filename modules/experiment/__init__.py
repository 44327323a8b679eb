"""The class experiment: the room supplies the data. No view knows of it."""
