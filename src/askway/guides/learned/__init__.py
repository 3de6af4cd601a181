"""A guide's trained parts. Importing this needs no PyTorch, though its modules do."""
