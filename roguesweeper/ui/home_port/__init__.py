"""The screens between voyages: saved runs, the harbour and the logbook."""
