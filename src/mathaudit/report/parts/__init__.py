"""What the report says of each part of an audit."""
