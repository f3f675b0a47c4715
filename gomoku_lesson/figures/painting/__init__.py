"""What every picture is made with: its page, colours, fonts and brushes."""
