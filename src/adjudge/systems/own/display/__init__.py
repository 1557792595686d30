"""What is drawn and printed, and what the designer is told."""
