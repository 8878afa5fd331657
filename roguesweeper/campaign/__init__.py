"""The voyage: chart, islands, ports, events and the effects that join them."""
