"""Where a body can walk in a scene."""
