"""What every flow stands on: the workspace, the tools, one job runner and one cache."""
