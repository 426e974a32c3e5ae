"""What each kind of what-if says, prints and reports. Only `sections` loads Matplotlib."""
