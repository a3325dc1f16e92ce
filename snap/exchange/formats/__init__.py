"""Files with a fixed structure: our own exports, and other apps'."""
