"""What a design is: its sources, its parameters, its ports and their roles."""
