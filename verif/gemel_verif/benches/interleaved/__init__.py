"""The stream bench for a core that works on several messages at once, each in a lane."""
