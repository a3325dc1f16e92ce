"""The one place that decides a tally, a leader, an ending, a crown, a run or a moment.

It is plain Python, with no Django, and knows players only by their ids. `score.js` is its only
copy, for a phone with no network.
"""
