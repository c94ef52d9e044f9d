"""What the windows do, as plain objects that take commands and ticks. No pygame here."""
