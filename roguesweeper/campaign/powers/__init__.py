"""The handlers of the effect vocabulary: one for each word of `packs.vocabulary`."""
