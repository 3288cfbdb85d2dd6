"""The readers, which find the steps of a solution and decide them exactly."""
