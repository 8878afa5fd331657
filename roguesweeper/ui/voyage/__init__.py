"""The screens of a voyage off its islands: the start, the chart, ports, events and the end."""
