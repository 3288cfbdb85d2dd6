"""What every question reads: numbers, units, LaTeX and printed arithmetic. Nothing here touches a file."""
