"""How replies are graded: harness rules and the forms an answer takes."""
