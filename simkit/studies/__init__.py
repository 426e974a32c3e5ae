"""Each study lists variants, has them played, and analyses them."""
