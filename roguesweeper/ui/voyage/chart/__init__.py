"""The chart screen: a sea chart, and a preview of each stop."""
