"""What the reader has set, as frozen, typed values. Text is parsed on the way in and written on the way out."""
