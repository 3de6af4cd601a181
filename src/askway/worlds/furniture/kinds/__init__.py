"""The makers of each kind, by family. All lengths here are centimetres."""
