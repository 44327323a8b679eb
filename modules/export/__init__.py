"""What can be taken away: numbers as CSV and a Python script. Figures come from modules.charts."""
