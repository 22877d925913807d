"""What every flow shares: the workspace, tools, runner and cache, and what a design is."""
