"""What play.bat and play.command run. It has only the standard library to work with."""
